"""Students' Markdown and maths as HTML that can neither run nor fetch anything."""

import html
import re
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_MARKDOWN = 100_000
MAX_FORMULA = 5000
# Spaces on one side only are more likely prices: "| $5 | $6 |".
INLINE_MATHS = re.compile(r"\$(?:[^\s$](?:[^$\n]*[^\s$])?| [^$\n]* )\$(?!\d)")
HIDDEN_BAR = "\ue000"  # stands for | in maths, where it must not end a table's cell
# latex2mathml lays out only one of the environments that align lines.
ALIGNING = re.compile(
    r"\\(begin|end)\{(?:(?:aligned|alignedat|alignat|flalign|gather|gathered|eqnarray|multline)"
    r"\*?)\}(?:\{\d\})?"
)
LAYOUT_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent"),
    *("columnalign", "linethickness", "movablelimits", "minsize", "maxsize", "width"),
}


def render(text: str) -> Markup:
    if len(text) > MAX_MARKDOWN:
        return Markup("<pre>{}</pre>").format(text)
    text = INLINE_MATHS.sub(lambda maths: maths[0].replace("|", HIDDEN_BAR), text)
    return Markup(_markdown.render(text).replace(HIDDEN_BAR, "|"))


def _maths(latex: str, display: bool) -> str:
    latex = latex.replace(HIDDEN_BAR, "|")
    as_typed = f"<code>{html.escape(latex)}</code>"
    # A few lines of macros can expand without end.
    if len(latex) > MAX_FORMULA or any(word in latex for word in ("\\def", "\\new", "\\renew")):
        return as_typed
    try:
        latex = ALIGNING.sub(r"\\\1{align*}", latex)
        formula = convert_to_element(latex, display="block" if display else "inline")
        for element in formula.iter():
            element.attrib = {k: v for k, v in element.items() if k in LAYOUT_ATTRIBUTES}
            element.text = html.unescape(element.text or "")
        return ElementTree.tostring(formula, encoding="unicode", short_empty_elements=False)
    except Exception:  # latex2mathml raises a dozen unrelated kinds
        return as_typed


def _image(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    source = tokens[index].attrs["src"]
    if source.startswith("attachment:"):  # these follow the text
        return ""
    return f"[picture not in the notebook: {html.escape(source)}]"


def _link_target(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    return f"[{html.escape(tokens[index].attrs['href'])}] "


_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_markdown.use(
    dollarmath_plugin,
    allow_labels=False,
    double_inline=True,
    renderer=lambda latex, options: _maths(latex, options["display_mode"]),
)
_markdown.use(amsmath_plugin, renderer=lambda latex: _maths(latex, display=True))
_markdown.add_render_rule("image", _image)
_markdown.add_render_rule("link_open", _link_target)
_markdown.add_render_rule("link_close", lambda *args: "")
