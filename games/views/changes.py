"""Saving only what was changed on a page, so that an old tab cannot undo a newer one's choice."""

from typing import Any

from django.forms import BaseForm


def changed_on_page(form: BaseForm) -> dict[str, Any]:
    """A valid form's values, less those that are still as the page showed them.

    templates/forms/form.html gives each field a `was-` field. One without it counts as changed.
    """
    values = form.cleaned_data.items()
    return {name: value for name, value in values if form.data.get(f"was-{name}") != str(value)}
