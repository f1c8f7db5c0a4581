"""Her published data give her figures, and the standard ones that she did not report."""

import pytest

from tests.analytics.samples import MAIN, MARATHE, marathe_marks, published_circles, report_of


def near(*values):
    return pytest.approx(values, abs=5.1e-5)


@pytest.mark.parametrize(
    ("place", "means", "p_values", "coefficients", "kappas"),
    [
        (0, (5.2222, 3), (0.00197, 0.01236, 0.03125), (0.0508, 0.5703), (0.4359, 0.5842, 0.7333)),
        (1, (4.5556, 3.9444), (0.3202, 0.4029, 0.75), (0.0667, 0.035), (0.3171, 0.3151, -0.1034)),
    ],
)
def test_main_study(command, place, means, p_values, coefficients, kappas):
    (report,) = command("analyze", "--ratings", MAIN)
    found = report["comparisons"][place]
    agreement = report["rating_agreement"][found["criterion"]]
    tests = ["independent_t", "paired_t", "wilcoxon"]
    assert (found["first_mean"], found["second_mean"]) == near(*means)
    assert [found["tests"][test]["p"] for test in tests] == near(*p_values)
    assert [agreement[c]["value"] for c in ("fleiss_kappa", "interval_alpha")] == near(
        *coefficients
    )
    assert [pair["kappa"]["quadratic"]["value"] for pair in agreement["pairs"]] == near(*kappas)


def test_the_report_says_that_six_papers_are_too_few(command):
    (report,) = command("analyze", "--ratings", MAIN)
    assert (
        "lin averages 5.22 against 3.00 for saif, and does better in 6 of 6"
        in report["findings"][0]
    )
    assert "suggestive but not established" in report["findings"][0]
    assert "cannot fall below 0.03125; it takes 7 papers" in report["cautions"][0]


def test_pilot_study():
    coherence, coverage = report_of(MARATHE / "pilot_ratings.csv").comparisons
    means = coherence.first_mean, coverage.first_mean, coverage.second_mean
    assert means == pytest.approx((3.28, 2.61, 2.78), abs=0.005)


@pytest.fixture(scope="module")
def circled():
    return report_of(marks=marathe_marks())


def test_tables_3_to_5(circled):
    published = published_circles()
    assert len(circled.circles) == 12
    for item in circled.circles:
        pairs = dict(zip(["DE", "FD", "EF"], item.overlaps.values(), strict=True))
        for unit in "tokens", "types":
            row = published[item.paper, item.method, unit]
            for column, count in (item.by_judge | pairs | {"all": item.all_judges}).items():
                assert getattr(count, unit) == int(row[column])
        expected = float(row["score_agreement"])
        if (item.paper, item.method) == ("Doc4", "saif"):
            expected = 9.46e-16  # her printed score does not follow from her printed counts
        assert item.score_agreement == pytest.approx(expected, rel=0.02, abs=0)


def test_circled_tokens_differ(circled):
    (tokens,) = circled.family("tokens")
    found = [tokens.tests[test].p for test in ("independent_t", "paired_t", "wilcoxon")]
    assert found == near(0.0238, 0.00344, 0.03125)
