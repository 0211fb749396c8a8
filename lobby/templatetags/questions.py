"""The FAQ's questions, written once for both its readers and search engines."""

from typing import Any

from django import template
from django.utils.html import format_html, json_script
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag(takes_context=True)
def question(context: Any, content: SafeString, anchor: str, asked: str) -> SafeString:
    """Draw a question and its answer, and add both to the view's `questions` list."""
    answer = {"@type": "Answer", "text": " ".join(content.split())}
    context["questions"].append({"@type": "Question", "name": asked, "acceptedAnswer": answer})
    return format_html('<h3 id="{}">{}</h3>{}', anchor, asked, content)


@register.filter
def as_structured_data(questions: list[object]) -> SafeString:
    page = {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": questions}
    return SafeString(json_script(page).replace("application/json", "application/ld+json", 1))
