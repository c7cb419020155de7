from markupsafe import Markup

from mototeach.core.catalogues import speaking
from mototeach.ui.stage.markup import _templates


def test_a_remembered_macro_tells_text_from_markup_and_one_language_from_another():

    parts = _templates.get_template("components/parts.html").module
    assert "<b>" in parts.button(Markup("<b>"), "go") and "<b>" not in parts.button("<b>", "go")
    english = parts.read_aloud()
    with speaking("pl"):
        assert parts.read_aloud() != english
