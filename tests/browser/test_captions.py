"""The word under a printed clue stays between its sign and the edge of its card."""

GAPS = """(captions) => captions.map((caption) => {
    const boxOf = (el) => el.getBoundingClientRect();
    const [word, sign] = [caption, caption.previousElementSibling].map(boxOf);
    const card = boxOf(caption.parentNode.querySelector(".clue-card"));
    return Math.min(word.left - sign.right, card.right - word.right);
})"""


def test_the_longest_caption_is_clear_of_its_sign(new_tab, server):
    tab = new_tab().open(f"{server.url}/?activity=print&what=teacher&number=12&lang=uk")
    captions = tab.page.frame_locator(".preview").locator(".of-fog .under")
    captions.first.wait_for()
    assert min(captions.evaluate_all(GAPS)) > 0
