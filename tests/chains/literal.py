"""Marathe's Algorithm 1, line by line and with no thought of speed."""

from itertools import combinations
from statistics import fmean

TOLERANCE = 1e-6


def build_chains(text, sim_ww, threshold_add=0.8, threshold_merge=0.5):
    """Chains as lists of places in the text, oldest first."""

    def sim_cc(chain1, chain2):
        return fmean(sim_ww(text[w1], text[w2]) for w1 in chain1 for w2 in chain2)

    chains = []
    for place in range(len(text)):
        scores = [sim_cc([place], chain) for chain in chains]
        if not chains or max(scores) < threshold_add - TOLERANCE:
            chains.append([place])
            continue
        least = max(*scores, threshold_add) - TOLERANCE
        candidates = [chain for chain, score in zip(chains, scores, strict=True) if score >= least]
        merged = []
        for older, newer in combinations(candidates, 2):
            if older and newer and sim_cc(older, newer) > threshold_merge + TOLERANCE:
                older += newer
                newer.clear()
                merged.append(older)
        (merged or candidates)[0].append(place)
        chains = [chain for chain in chains if chain]
    return [sorted(chain) for chain in chains]


def nltk_lin(wordnet, counts, first, second):
    """The best of NLTK's values over noun-noun and verb-verb pairs of senses."""
    scores = [
        1.0 if one == other else one.lin_similarity(other, counts)
        for tag in "nv"
        for one in wordnet.synsets(first, tag)
        for other in wordnet.synsets(second, tag)
    ]
    # NLTK passes 1 where a verb has a count and its ancestor has none.
    return max((score for score in scores if score <= 1), default=0.0)
