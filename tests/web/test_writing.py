"""The page in Chromium: typing, inserting, the controls, and what a passage offers."""

import json

from playwright.sync_api import expect

WORRY = "We lie awake, anxious about money, when we could bring each care to God in prayer."
ENEMY = "It is hard to love an enemy, and to bless those who curse us."


def cards(page, within="#suggestions"):
    return page.locator(f"{within} .card")


def write(page, text):
    """Returns the first card, once the passages are those of the last paragraph."""
    page.fill("#draft", text)
    expect(page.locator("#passages-head")).to_contain_text(text.splitlines()[-1][:20])
    return cards(page).first


def look_up(page, query, reference):
    page.keyboard.press("Control+k")
    page.keyboard.insert_text(query)
    page.keyboard.press("Enter")
    return page.locator("#found").get_by_role("article", name=reference, exact=True).first


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def test_a_first_visit_offers_an_example_with_passages_and_a_finding(page):
    press(page, "Try an example")
    expect(cards(page)).to_have_count(8)
    expect(cards(page).first.locator(".why")).not_to_be_empty()
    expect(page.locator("#finding-count")).to_have_text("1")
    expect(page.locator("#welcome")).to_be_hidden()


def test_passages_follow_the_cursor_and_an_insertion_is_one_step_to_undo(page, bible):
    first = write(page, f"{ENEMY}\n\n{WORRY[:-7]}")
    page.keyboard.type(WORRY[-7:])
    found = bible.recommend(WORRY, 8).results
    expect(cards(page).locator("h3")).to_have_text([result.reference for result in found])
    press(first, "Cite")
    expect(page.locator("#draft")).to_have_value(f"{ENEMY}\n\n{WORRY[:-1]} ({found[0].reference}).")
    page.keyboard.press("Control+z")
    expect(page.locator("#draft")).to_have_value(f"{ENEMY}\n\n{WORRY}")

    page.keyboard.press("Control+Home")
    best = bible.recommend(ENEMY, 8).results[0]
    expect(first.locator("h3")).to_have_text(best.reference)
    press(first, "Quote")
    quoted = page.input_value("#draft")
    assert quoted.startswith(f"{ENEMY} “")
    assert quoted.endswith(f"” ({best.reference}).\n\n{WORRY}")
    page.click("#tab-findings")
    expect(page.locator(".verified")).to_have_text(best.reference)
    page.keyboard.press("Control+z")
    expect(page.locator("#draft")).to_have_value(f"{ENEMY}\n\n{WORRY}")


def test_a_slow_reply_never_overwrites_a_newer_one(page, bible):
    # The request is out of the page's hands: it can't be aborted, and its reply comes when the test says.
    page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (address, { signal, ...request } = {}) => {
        const reply = await real(address, request);
        if (!address.endsWith("recommend") || !request.body.includes("enemy")) return reply;
        const answer = await reply.json();
        document.body.dataset.held = "yes";
        await new Promise((resume) => (window.release = resume));
        return { ok: true, json: async () => answer };
      };
    }""")
    page.fill("#draft", ENEMY)
    expect(page.locator("body")).to_have_attribute("data-held", "yes")
    write(page, WORRY)
    page.evaluate("release(), new Promise((resume) => setTimeout(resume, 50))")
    assert cards(page).locator("h3").all_inner_texts() == [each.reference for each in bible.recommend(WORRY, 8).results]


def test_the_controls_choose_and_are_remembered(page, bible, lds):
    write(page, WORRY)
    page.select_option("#translation", "kjv")
    page.click("#show-books")
    press(page, "Gospels")
    page.get_by_label("Psalms").check()
    press(page, "Done")
    page.get_by_role("slider", name="Surprise").fill("0.75")
    page.reload()
    found = bible.recommend(WORRY, 8, translation="kjv", within="Gospels,Psalms", surprise=0.75).results
    expect(cards(page).locator("h3")).to_have_text([result.reference for result in found])
    expect(cards(page).first).to_contain_text("KJV")

    page.select_option("#library", "lds")
    expect(page.locator("#translation option")).to_have_text(["KJV"])
    card = look_up(page, "Alma 32:21", "Alma 32:21")
    press(card, "More")
    expect(card.get_by_role("link")).to_have_text(["Gospel Library"])
    assert card.get_by_role("link").get_attribute("href").endswith("/bofm/alma/32?lang=eng&id=p21#p21")


def test_what_a_passage_offers(page, bible):
    write(page, f"{WORRY}\n\n{ENEMY}")
    card = look_up(page, "Phil 4:6-7", "Philippians 4:6–7")
    press(card, "Context")
    expect(card.locator(".beside")).to_have_count(4)
    expect(card.locator(".beside").nth(1)).to_contain_text(bible.show("Phil 4:5")[0].text)

    press(card, "More")
    assert [link.get_attribute("href") for link in card.get_by_role("link").all()] == [
        "https://www.biblegateway.com/passage/?search=Phil.4.6-Phil.4.7&version=NIV",
        "https://www.biblegateway.com/passage/?search=Phil.4.6-Phil.4.7&version=ESV",
        "https://www.churchofjesuschrist.org/study/scriptures/nt/philip/4?lang=eng&id=p6-p7#p6",
    ]
    press(card, "Copy")
    expect(page.locator("#toast")).to_have_text("Copied Philippians 4:6–7.")
    assert page.evaluate("navigator.clipboard.readText()").endswith("in Christ Jesus” (Philippians 4:6–7)")
    press(card, "Cited by")
    expect(card.locator(".detail")).to_contain_text(bible.citing_works("Phil 4:6-7")[0].title)
    press(card, "Where in my draft")
    card.locator(".detail .link").first.click()
    assert page.evaluate("document.getElementById('draft').selectionEnd") == len(WORRY)

    press(card, "Related")
    expect(page.locator("#found h3").first).to_have_text("Related to Philippians 4:6–7")
    expect(cards(page, "#found")).to_have_count(12)
    press(page, "Back")
    press(card, "More")
    press(card, "Chapter")
    expect(page.locator("#found [data-verse]")).to_have_count(23)
    expect(page.locator("#found .chosen")).to_have_count(2)


def test_a_verse_shows_its_greek_and_a_word_its_concordance(page, tagged):
    card = look_up(page, "John 11:35", "John 11:35")
    press(card, "More")
    press(card, "Greek")
    expect(page.locator(".interlinear .original")).to_have_text(["ἐδάκρυσεν", "ὁ", "Ἰησοῦς"])
    word = page.locator(".interlinear button").first
    word.focus()
    expect(page.locator(".pointed")).to_have_text(["wept"])
    word.click()
    expect(page.locator(".renderings")).to_contain_text("wept")
    expect(page.locator("#found mark")).to_have_text(["wept"])


def test_a_search_that_is_typed_while_the_library_loads_is_kept(page):
    held = []
    page.route("**/api/libraries*", lambda route: held.append(route))
    page.reload()
    page.keyboard.press("Control+k")
    page.keyboard.insert_text("Psalm 23")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("#translation")).to_have_value("web")
    expect(page.locator("#query")).to_have_value("Psalm 23")


def test_the_keyboard_alone_will_do(page):
    first = write(page, WORRY)
    references = cards(page).locator("h3").all_inner_texts()
    expect(page.get_by_role("status")).to_contain_text(references[0])
    page.keyboard.press("Control+Enter")
    expect(first).to_be_focused()
    page.keyboard.press("h")
    expect(first.locator("h3")).to_have_text(references[1])
    expect(first).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("r")
    expect(page.locator("#draft")).to_be_focused()
    expect(page.locator("#draft")).to_have_value(f"{WORRY[:-1]} ({references[2]}).")
    page.keyboard.press("Control+z")
    page.reload()
    expect(first.locator("h3")).to_have_text(references[1])
    press(page, "Show 1 hidden")
    expect(first.locator("h3")).to_have_text(references[0])

    tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    controls = [
        node for node in tree if node.get("role", {}).get("value") in ("button", "textbox", "combobox", "slider", "tab")
    ]
    assert len(controls) > 40
    assert [node for node in controls if not node["name"]["value"]] == []


def test_findings_are_marked_follow_edits_and_are_mended(page):
    faulty = (
        "😀 “Trust in the Lord with all thine strength; and lean not unto thine own understanding” "
        "(Proverbs 3:5, KJV).\n\n"
        "“Blessed are the meek: for they shall inherit the earth” (Matthew 6:5).\n\nSee Ruth 7:2.\n\nAnd so on.\n\n"
        "“Thy word is a lamp unto my feet, and a light unto my path.”"
    )
    page.fill("#draft", faulty)
    wrong = page.locator("#mirror .error:not(.around)")
    expect(wrong).to_have_text(["strength", "Matthew 6:5", "Ruth 7:2"])
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text("First. ")
    assert wrong.all_inner_texts() == ["strength", "Matthew 6:5", "Ruth 7:2"]

    box = wrong.nth(1).evaluate("(mark) => mark.getClientRects()[0].toJSON()")
    page.mouse.click(box["x"] + 8, box["y"] + 8)
    expect(page.locator(".finding.active")).to_contain_text("Wrong reference")
    expect(page.locator(".finding ins")).to_contain_text("heart")
    for remedy in ("Correct the wording", "Change to Matthew 5:5", "Add the reference", "Ignore"):
        press(page, remedy)
    mended = faulty.replace("strength", "heart").replace("6:5", "5:5").replace("path.”", "path” (Psalm 119:105).")
    expect(page.locator("#draft")).to_have_value(f"First. {mended}")
    expect(page.locator(".verified li")).to_have_count(3)
    expect(page.locator("#finding-count")).to_be_hidden()


def test_a_narrow_screen_shows_both_the_draft_and_a_passage(page):
    first = write(page, WORRY)
    too_wide = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className)"
    for width in (760, 320):
        page.set_viewport_size({"width": width, "height": 600})
        expect(first.locator("h3")).to_be_in_viewport()
        expect(page.locator("#mirror .current")).to_be_in_viewport(ratio=1)
        assert page.locator("html, .bar, .view, .filters, .card").evaluate_all(too_wide) == []
    press(page, "Fold the passages away")
    expect(first).to_be_hidden()


CITATIONS = [
    ("referring", "name", "We wa|it. Then we go.", "We wait (1 John 4:8). Then we go."),
    ("referring", "short", "As we read in |", "As we read in 1 John 4:8"),
    ("referring", "translation", "Ask Dr|. Luke, “Why? Who.” So.", "Ask Dr. Luke, “Why? Who” (1 John 4:8, KJV). So."),
    ("referring", "name", "He asked, “Why?”|", "He asked, “Why?” (1 John 4:8)."),
    ("referring", "name", "No stop yet|", "No stop yet (1 John 4:8)"),
    ("referring", "name", "We wait (Psalm 27:14).|", "We wait (Psalm 27:14; 1 John 4:8)."),
    ("referring", "note", "We wa|it. Then.", "We wait.^[1 John 4:8, KJV.] Then."),
    ("quoting", "name", "|", "“He said, ‘God is love’” (1 John 4:8)."),
    ("quoting", "name", "John says, | and we agree.", "John says, “He said, ‘God is love’” (1 John 4:8) and we agree."),
    ("quoting", "note", "So.|", "So. “He said, ‘God is love’.”^[1 John 4:8, KJV.]"),
    ("quoting", "block", "O|ne.\n\nTwo.", 'One.\n\n> He said, "God is love." (1 John 4:8, KJV)\n\nTwo.'),
]


def test_a_citation_lands_where_a_writer_would_put_it(page):
    passage = {"id": "1John.4.8", "reference": "1 John 4:8", "text": 'He said, "God is love."', "version": "KJV"}
    script = f"""async (cases) => {{
      const citing = await import("./scripts/citing.js");
      return cases.map(([plan, style, marked]) => {{
        const text = marked.replace("|", "");
        const edit = citing[plan](text, marked.indexOf("|"), {json.dumps(passage)}, citing.STYLES[style]);
        return text.slice(0, edit.start) + edit.words + text.slice(edit.end);
      }});
    }}"""
    assert page.evaluate(script, [list(case) for case in CITATIONS]) == [case[3] for case in CITATIONS]

    press(page, "Settings")
    page.get_by_label("Abbreviated").check()
    page.select_option("#theme", "dark")
    page.keyboard.press("Escape")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    press(look_up(page, "1 Corinthians 13:4", "1 Corinthians 13:4"), "Cite")
    expect(page.locator("#draft")).to_have_value("1 Cor 13:4")
