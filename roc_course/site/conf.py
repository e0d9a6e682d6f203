"""Sphinx's settings."""

from roc_course.files import CONTENTS_PAGE

project = html_title = "False positives and false negatives"
author = ""
language = "en"
root_doc = CONTENTS_PAGE.removesuffix(".ipynb")
extensions = ["myst_nb"]

nb_execution_mode = "off"  # pages.py has run them
myst_enable_extensions = ["colon_fence", "dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
myst_update_mathjax = False  # its settings are for a later MathJax

# The site serves its own copy of MathJax, which command.py takes from Jupyter's nbclassic.
mathjax_path = "mathjax/MathJax.js"
mathjax2_config = {
    "jax": ["input/TeX", "output/SVG"],
    # Without jax.js, AssistiveMML fails on a page that has no formula.
    "extensions": ["tex2jax.js", "[MathJax]/jax/element/mml/jax.js", "AssistiveMML.js"],
    "TeX": {"extensions": ["AMSmath.js", "AMSsymbols.js"]},
    "SVG": {"font": "STIX-Web", "linebreaks": {"automatic": True}},
    "showMathMenu": False,
    "messageStyle": "none",
}

html_theme = "sphinx_book_theme"
html_theme_options = {
    "footer_content_items": [],
    "navbar_persistent": [],  # a second search box
    "use_fullscreen_button": False,
}
html_static_path = ["static"]
html_css_files = ["course.css"]
html_js_files = [("explorer.js", {"defer": "defer"})]
html_sourcelink_suffix = ""
html_use_index = False
