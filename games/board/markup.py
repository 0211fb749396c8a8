"""The parts of a board that are new to every reader every time.

They have no words of their own and little logic, so they do without the slow template engine.
"""

from html import escape

from django.utils.safestring import SafeString


def data_attributes(facts: dict[str, str]) -> SafeString:
    return SafeString(" ".join(f'data-{name}="{escape(value)}"' for name, value in facts.items()))


def news(step: str, happened: str, asked: str) -> SafeString:
    step = step and f'<b class="step">{escape(step)}</b> '
    return SafeString(
        '<div id="news" class="news"> <div class="story" tabindex="0">'
        f'<p id="said">{step}{escape(happened)} <b id="asked">{escape(asked)}</b></p></div>'
        ' <p id="guide" data-keep hidden></p> <p id="notice" data-keep hidden></p> </div>'
    )


def log(lines: tuple[SafeString, ...]) -> SafeString:
    return SafeString(f'<ol id="moves"><li>{"</li><li>".join(lines)}</li></ol>')
