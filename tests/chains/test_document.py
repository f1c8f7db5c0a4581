import json

from chains.document import Document, Passage

PASSAGES = [
    Passage("paragraph", ["𝑥 🚀 rocket."]),
    Passage("heading", ["Results"], "2"),
    Passage("paragraph", ["Firth's state-of-the-art score was 0.5.", "Lin et al. don't agree."]),
    Passage("aside", ["Table 1: Scores."]),
]


def test_content_words_leave_out_numbers_stop_words_headings_and_asides():
    document = Document.compose("A title", PASSAGES)
    content = [document.words[token] for token in document.content_tokens]
    assert content == ["rocket", "Firth", "state-of-the-art", "score", "Lin", "agree"]
    assert document.sentence_of_token[document.content_tokens].tolist() == [0, 1, 1, 1, 2, 2]


def test_sections_and_paragraphs_name_their_sentences():
    document = Document.compose("A title", PASSAGES)
    assert document.sections == [("", "", range(1)), ("2", "Results", range(1, 3))]
    assert document.paragraphs == [range(1), range(1, 3)]
    assert document.sentences[2] == "Lin et al. don't agree."


def test_a_stored_layout_gives_the_same_document():
    document = Document.compose("A title", PASSAGES)
    stored = json.loads(json.dumps(document.layout()))
    restored = Document.from_layout(document.title, document.text, stored)
    assert (restored.words, restored.sections) == (document.words, document.sections)
