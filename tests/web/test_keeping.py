"""The page in Chromium: no word is lost, files come and go, and markup stays text."""

import base64
import io
import json
from urllib.parse import urlsplit

import docx
from playwright.sync_api import expect

from versewise.web.guard import Access

WORRY = "We lie awake, anxious about money, when we could bring each care to God in prayer."
MISCITED = "“Blessed are the meek: for they shall inherit the earth” (Matthew 6:5)."
MARKUP = "<img src=x onerror=document.title=1><b>bold</b>"
KEYS = "Object.keys(localStorage).filter((key) => key.startsWith('versewise.draft.'))"


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def stored_texts(page):
    return sorted(page.evaluate(f"{KEYS}.map((key) => JSON.parse(localStorage[key]).text)"))


def downloaded(page, button):
    with page.expect_download(timeout=120_000) as waiting:
        press(page, button)
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def test_several_drafts_outlast_a_reload_and_a_slip_of_the_hand(page):
    page.get_by_label("Title", exact=True).fill("First")
    page.fill("#draft", WORRY)
    press(page, "Drafts")
    press(page, "New draft")
    page.keyboard.press("Control+z")
    page.keyboard.type("Second.")
    page.reload()
    expect(page.locator("#draft")).to_have_value("Second.")

    press(page, "Drafts")
    press(page, "Delete First")
    assert stored_texts(page) == ["Second."]
    press(page, "Undo the deleting of First")
    page.locator(".pick", has_text="First").click()
    page.keyboard.press("Control+z")
    expect(page.locator("#draft")).to_have_value(WORRY)
    assert stored_texts(page) == ["Second.", WORRY]


def test_a_second_tab_follows_and_a_clash_keeps_both_versions(page):
    page.fill("#draft", "One.")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#draft")).to_have_value("One.")
    other.fill("#draft", "One. Two.")
    expect(page.locator("#draft")).to_have_value("One. Two.")
    page.fill("#draft", "One. Two. Three.")
    expect(other.locator("#draft")).to_have_value("One. Two. Three.")
    assert stored_texts(page) == ["One. Two. Three."]

    # As a tab would save that had not yet heard of "Three".
    other.evaluate(f"""() => {{
      const [key] = {KEYS};
      const record = {{ ...JSON.parse(localStorage[key]), revision: "x", text: "One. Two. Four." }};
      localStorage[key] = JSON.stringify(record);
    }}""")
    expect(page.locator("#banners")).to_contain_text("Both versions are kept")
    assert stored_texts(page) == ["One. Two. Four.", "One. Two. Three."]
    # This tab has heard nothing of that save, as if it had slept.
    other.fill("#draft", "One. Two. Three. Five.")
    assert stored_texts(other) == ["One. Two. Four.", "One. Two. Three.", "One. Two. Three. Five."]


def test_full_storage_loses_no_word(page):
    page.fill("#draft", "Saved.")
    page.evaluate("""() => {
      for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem(`f${n++}`, "x".repeat(size)); } catch { size >>= 1; }
      }
    }""")
    page.fill("#draft", WORRY)
    expect(page.locator("#banners")).to_contain_text("storage is full")
    expect(page.locator("#saved")).to_contain_text("Not saved")
    page.reload()
    expect(page.locator("#draft")).to_have_value(WORRY)
    assert downloaded(page, "Download")[1].decode() == f"{WORRY}\n"

    page.evaluate("localStorage.removeItem('f0')")
    page.fill("#draft", f"{WORRY} Amen.")
    expect(page.locator("#banners")).to_be_empty()
    assert stored_texts(page) == [f"{WORRY} Amen."]


def test_a_newer_draft_is_left_alone_and_a_damaged_one_is_recovered(page):
    records = {
        "versewise.draft.a": json.dumps({"format": 2, "body": "Later."}),
        "versewise.draft.b": '{"text": "Cut sh',
    }
    page.evaluate("(records) => Object.assign(localStorage, records)", records)
    page.reload()
    expect(page.locator("#banners")).to_contain_text("newer Versewise")
    expect(page.locator("#draft")).to_have_value('{"text": "Cut sh')
    page.keyboard.type("x")
    assert page.evaluate("localStorage['versewise.draft.a']") == records["versewise.draft.a"]


def test_when_the_server_goes_the_page_says_so_keeps_the_draft_and_recovers(page, serve):
    with serve() as client:
        page.goto(client.url)
        expect(page.locator("#translation")).to_have_value("web")
    page.fill("#draft", WORRY)
    expect(page.locator("#banners")).to_contain_text("The server is not answering")
    press(page, "Drafts")
    assert downloaded(page, "Export all")[1].decode().endswith(f"\n\n{WORRY}\n")
    with serve(port=urlsplit(client.url).port):
        expect(page.locator("#suggestions .card")).to_have_count(8)
        expect(page.locator("#banners")).to_be_empty()
        assert stored_texts(page) == [WORRY]


def test_the_page_asks_for_a_token_and_works_under_a_prefix(page, serve):
    with serve(Access(token="s3cret", prefix="/verses")) as client:
        page.goto(client.url + "#token=wrong")
        expect(page.locator("#token-fault")).to_contain_text("did not accept")
        assert page.url == client.url
        page.fill("#token", "s3cret")
        page.keyboard.press("Enter")
        page.reload()
        page.fill("#draft", WORRY)
        expect(page.locator("#suggestions .card")).to_have_count(8)


def test_a_dropped_word_file_opens_shows_its_finding_and_comes_back_with_comments(page, bible):
    document, content = docx.Document(), io.BytesIO()
    document.add_heading("Night", 1)
    document.add_paragraph(WORRY).runs[0].italic = True
    document.add_paragraph(MISCITED)
    document.save(content)
    page.fill("#draft", "An earlier draft.")
    script = """(content) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt())], "talk.docx"));
      return dropped;
    }"""
    page.dispatch_event(
        "#draft", "drop", {"dataTransfer": page.evaluate_handle(script, base64.b64encode(content.getvalue()).decode())}
    )
    expect(page.locator("#draft")).to_have_value(f"{WORRY}\n\n{MISCITED}")
    expect(page.locator("#title")).to_have_value("Night")
    expect(page.locator("#mirror .error")).to_have_text("Matthew 6:5")
    assert "An earlier draft." in stored_texts(page)

    name, copy = downloaded(page, "Get the commented copy")
    commented = docx.Document(io.BytesIO(copy))
    comments = " ".join(comment.text for comment in commented.comments)
    assert (name, commented.paragraphs[1].runs[0].italic) == ("talk with comments.docx", True)
    assert "Matthew 5:5" in comments
    assert any(result.reference in comments for result in bible.recommend(WORRY).results)


def test_a_file_that_cannot_be_read_is_told_of_and_costs_nothing(page):
    page.fill("#draft", WORRY)
    with page.expect_file_chooser() as choosing:
        press(page, "Open")
    choosing.value.set_files({"name": f"{MARKUP[:11]}>.docx", "mimeType": "", "buffer": b"PK\x03\x04 cut short"})
    expect(page.locator("#banners")).to_contain_text(f"Opening {MARKUP[:11]}>.docx failed.")
    expect(page.locator("#banners img")).to_have_count(0)
    expect(page.locator("#draft")).to_have_value(WORRY)


def test_markup_in_a_draft_a_title_or_a_verse_stays_text(page):
    def with_markup(route):
        found = route.fetch().json()
        for result in found["results"]:
            result["reference"] = result["text"] = result["verses"][0]["text"] = MARKUP
        route.fulfill(json=found)

    page.route("**/api/recommend", with_markup)
    page.fill("#title", MARKUP)
    page.fill("#draft", f"{MARKUP} {WORRY}")
    expect(page.locator("#suggestions .scripture").first).to_contain_text(MARKUP)
    press(page, "Drafts")
    expect(page.locator(".pick strong")).to_have_text(MARKUP)
    expect(page.locator("img[src=x], b")).to_have_count(0)
    page.keyboard.press("Escape")

    press(page, "Export")
    name, word = downloaded(page, "Word A .docx")
    assert [each.text for each in docx.Document(io.BytesIO(word)).paragraphs] == [MARKUP, f"{MARKUP} {WORRY}"]
    assert name.endswith(".docx") and not set(name) & set('<>"/')
    press(page, "Export")
    assert "<" not in downloaded(page, "Markdown")[1].decode().replace("\\<", "")
