"""`index` of the Standard Works with all the talks, as the library `talks`.

Run it twice. The second time every vector is in the cache, so that is the time beyond the encoder's.
"""

from measuring import DATA, run_measured

if __name__ == "__main__":
    texts, writing = DATA / "texts/standard-works.tsv.gz", DATA / "writing/general-conference.jsonl.gz"
    took, megabytes, output = run_measured("index", "talks", "--text", texts, "--writing", writing)
    print(f"{output}index: {took:.0f} s, {megabytes:.0f} MB")
