"""What a guest chooses before sitting down."""

from django import forms

from games.conquian import HAND_SIZES
from games.models import Level

from .names import clean_name


class LevelForm(forms.Form):
    level = forms.ChoiceField(choices=Level)


class TableForm(LevelForm):
    hand_size = forms.TypedChoiceField(choices=[(size, size) for size in HAND_SIZES], coerce=int)
    card_shark = forms.BooleanField(required=False)
    cambio = forms.BooleanField(required=False)


class NameForm(forms.Form):
    name = forms.CharField(required=False)

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])
