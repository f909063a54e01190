from dataclasses import replace

import numpy as np
import pytest

from versewise import api
from versewise.api.rebuilding import with_encoder
from versewise.indexer.builder import Builder
from versewise.indexer.corpus import Sources, encode_corpus, read_corpus
from versewise.indexer.encoders import EncoderError
from versewise.indexer.encoders.huggingface import default_files
from versewise.indexer.tuning.course import Course
from versewise.scripture.documents import Block, Citation, Document
from versewise.scripture.progress import silent
from versewise.scripture.translations import Translation

pytestmark = pytest.mark.slow
VERSES = ["Rejoice always.", "Pray without ceasing.", "Do not quench the Spirit.", "Test all things."]
# Nothing but the lessons ties these to their verses.
TEXTS = ["tractor repair", "violin lessons", "tax returns", "garden snails"]


@pytest.fixture(scope="module")
def builder():
    verses = {f"1Thess.5.{number}": text for number, text in enumerate(VERSES, 1)}
    blocks = [Block(text, citations=(Citation("", verse),)) for text, verse in zip(TEXTS, verses, strict=True)]
    documents = [Document(str(number), (block,)) for number, block in enumerate(blocks * 2)]
    return Builder("tuned", read_corpus(Sources([Translation("ours", verses)], documents), None), None)


@pytest.fixture(scope="module")
def stock(home, encoder):
    pytest.importorskip("torch")
    pytest.importorskip("onnx")
    return default_files(home.cache / "models", silent)


@pytest.fixture(scope="module")
def tuner(builder, stock):
    from versewise.indexer.tuning.fitting import Tuner

    return Tuner(builder.corpus, builder.citing, stock[1])


def test_the_network_is_the_stock_encoder_and_writes_it_back(stock, tuner, encoder):
    from versewise.indexer.tuning.fitting import BulkEncoder
    from versewise.indexer.tuning.network import Network

    model, texts = stock[0].read_bytes(), [*VERSES, "a long text, " * 80]
    assert (BulkEncoder(model, tuner.tokens).encode(texts) * encoder.encode(texts)).sum(axis=1).min() > 0.98
    assert Network(model).to_onnx() == model


def test_a_fold_has_no_lesson_of_the_works_set_aside(tuner):
    kept = tuner.lessons.only(np.arange(8) % 4 != 0)
    assert {forms[0] for forms in kept.wordings} == {*TEXTS[1:], *VERSES}


def test_a_tuned_encoder_learns_the_citations_and_travels_in_its_library(builder, stock, tuner, home, encoder):
    model = stock[0].read_bytes()
    tuned = tuner.tuned(model, Course(steps=10, batch=8, run=1, rate=4e-4, word_rate=1e-2, dropout=0))
    store = with_encoder(builder.build(vectors=encode_corpus(builder.corpus, tuned)), model, tuned.model)
    with home.shelf.writing("tuned"):
        home.shelf.save(store.manifest, store.arrays)
    assert store.arrays["encoder.changes"].nbytes < len(model) / 5

    def nearest(of):
        return (of.encode(TEXTS) @ of.encode(VERSES).T).argmax(axis=1).tolist()

    for folder in (None, str(stock[1].parent)):
        library = api.open_library("tuned", encoder=folder)
        assert nearest(library.recommender(library.store).encoder) == [0, 1, 2, 3] != nearest(encoder)

    made = home.cache / "models" / "tuned" / f"{store.manifest.encoder.fingerprint}.onnx"
    made.write_bytes(b"damaged")
    assert api.open_library("tuned").recommend("violin lessons", flat=True).results[0].id == "1Thess.5.2"
    assert made.read_bytes() == tuned.model
    made.unlink()

    other = replace(store.manifest, encoder=replace(store.manifest.encoder, fingerprint="0" * 16))
    with home.shelf.writing("tuned"):
        home.shelf.save(other, store.arrays)
    with pytest.raises(EncoderError, match="not the one"):
        api.open_library("tuned").recommend("violin")
    api.remove_library("tuned")
