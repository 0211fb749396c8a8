"""What all forms share: how one is drawn, saying why it was refused, and ways to answer it."""

from typing import Any

from django import forms
from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from games.refusals import Malformed


class ExplainedForm(forms.Form):
    @property
    def why_refused(self) -> str:
        """Every error in one line, for a place that cannot show each beside its field."""
        return " ".join(str(why) for each in self.errors.values() for why in each)


def checked(form: BaseForm) -> dict[str, Any]:
    """The answers to a form of fixed choices, which only a broken page can get wrong."""
    if not form.is_valid():
        raise Malformed
    return form.cleaned_data


def go_back(request: HttpRequest) -> HttpResponse:
    """To the page of ours that a form names as `next`."""
    target = request.POST.get("next", "")
    ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return redirect(target if ours else "home")


def wants_page(request: HttpRequest) -> bool:
    """A form that saves itself asks for plain text: nothing, or why it was refused."""
    return request.headers.get("Accept") != "text/plain"


def in_plain_text(why: str, status: int = 400) -> HttpResponse:
    """The refusal of a form that saves itself."""
    return HttpResponse(why, content_type="text/plain; charset=utf-8", status=status)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
