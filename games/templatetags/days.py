from datetime import date, datetime

from django import template
from django.utils import timezone

from games.practice.daily.deals import ZONE

register = template.Library()


@register.filter
def day_of(moment: datetime) -> date:
    """The day in Mexico City, as for the day's deals. In UTC, an evening there is tomorrow."""
    return timezone.localdate(moment, ZONE)
