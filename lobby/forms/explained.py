from django import forms


class ExplainedForm(forms.Form):
    @property
    def why_refused(self) -> str:
        """Every error in one line, for a place that cannot show each beside its field."""
        return " ".join(str(why) for each in self.errors.values() for why in each)
