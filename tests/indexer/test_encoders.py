import importlib.util
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from versewise import api
from versewise.indexer.encoders import DEFAULT_ENCODER, EncoderError, EncoderName, open_encoder
from versewise.indexer.encoders.cache import VectorCache

from archive_fixture import write_table
from environment import free_port, need, versewise

SAVED_MODEL = """
import sys
import tensorflow as tf

class Bag(tf.Module):
    def __init__(self):
        self.table = tf.Variable(tf.random.stateless_normal([2000, 512], [1, 2]))

    @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
    def __call__(self, texts):
        words = tf.strings.to_hash_bucket_fast(tf.strings.split(tf.strings.lower(texts)), 2000)
        return tf.reduce_sum(tf.gather(self.table, words), axis=1)

tf.saved_model.save(Bag(), sys.argv[1])
"""


def test_a_vector_has_meaning_and_ignores_its_batch(encoder):
    worry, anxious, fish = encoder.encode(["I am worried", "do not be anxious", "they caught many fish"])
    assert worry @ anxious > worry @ fish + 0.2
    np.testing.assert_allclose(encoder.encode(["I am worried"])[0], worry, atol=1e-5)


def test_the_end_of_a_long_text_counts(encoder):
    start = "The committee met again and read the minutes. " * 20
    plain, ending, boats = encoder.encode([start, start + "Boats sail the stormy sea. " * 20, "boats at sea"])
    assert ending @ boats > plain @ boats + 0.2


def test_the_cache_encodes_only_what_is_new(encoder, tmp_path):
    totals = []
    cache = VectorCache(encoder, EncoderName("", ""), tmp_path, lambda step, done, total: totals.append(total))
    first, again = cache.encode(["a", "b", "a"], ""), cache.encode(["c", "b"], "")
    assert totals == [2, 2, 1, 1]
    np.testing.assert_array_equal(first[1], again[1])


def test_the_encoder_from_a_folder_with_no_hub(encoder, bible, home, tmp_path):
    folder = shutil.copytree(home.cache / "models" / DEFAULT_ENCODER.replace("/", "--"), tmp_path / "model")
    offline = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "VERSEWISE_CACHE": tmp_path / "cache"}
    done = versewise("recommend", "lonely", "--json", VERSEWISE_ENCODER=folder, **offline)
    assert done.stderr == ""
    assert [each["id"] for each in json.loads(done.stdout)["results"]] == [
        r.id for r in bible.recommend("lonely").results
    ]
    with (folder / "onnx" / "model_quantized.onnx").open("ab") as model:
        model.write(b"\x32\x01x")  # a doc string: it still loads, and is another file
    with pytest.raises(EncoderError, match="not the one that this library was built with"):
        api.open_library(encoder=str(folder)).recommend("lonely")


def test_without_the_encoder_the_answer_comes_with_one_line(bible, tmp_path):
    offline = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "VERSEWISE_CACHE": tmp_path, "VERSEWISE_ENCODER": ""}
    done = versewise("recommend", "I lie awake worrying about money", **offline)
    assert "Matthew 6:" in done.stdout
    assert (done.stderr.count("\n"), "words and citations alone" in done.stderr) == (1, True)


def test_an_encoder_that_is_not_there(tmp_path):
    with pytest.raises(EncoderError, match="Found no sentence encoder"):
        open_encoder(str(tmp_path), tmp_path)


@pytest.mark.slow
def test_a_saved_model_loads_through_tensorflow_hub(tmp_path, sources):
    need(importlib.util.find_spec("tensorflow_hub"), "the extra `use`")
    subprocess.run([sys.executable, "-c", SAVED_MODEL, tmp_path / "model"], check=True, capture_output=True)
    files = ["--text", sources / "phil.tsv", "--encoder", tmp_path / "model"]
    versewise("index", "use", *files, VERSEWISE_HOME=tmp_path)
    asked = [
        "recommend",
        "I can do all things through Christ",
        "-l",
        "use",
        "--method",
        "dense-direct",
        "--flat",
        "--json",
    ]
    assert json.loads(versewise(*asked, VERSEWISE_HOME=tmp_path).stdout)["results"][0]["id"] == "Phil.4.13"
    assert api.open_library("use", home=tmp_path).store.views["dense-direct"].rows.shape == (104, 512)


@pytest.mark.slow
def test_a_spanish_library_with_an_encoder_by_name(tmp_path):
    need(importlib.util.find_spec("sentence_transformers"), "the extra `transformers`")
    verses = {
        "Ps.23.1": "Jehová es mi pastor; nada me faltará.",
        "John.11.35": "Y lloró Jesús.",
        "Exod.20.15": "No hurtarás.",
        "Gen.1.3": "Y dijo Dios: Sea la luz: y fué la luz.",
    }
    model = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    versewise(
        "index", "es", "--text", write_table(tmp_path / "rv.tsv", verses), "--encoder", model, VERSEWISE_HOME=tmp_path
    )
    done = versewise("recommend", "lágrimas de tristeza", "-l", "es", "--json", VERSEWISE_HOME=tmp_path)
    assert json.loads(done.stdout)["results"][0]["id"] == "John.11.35"
