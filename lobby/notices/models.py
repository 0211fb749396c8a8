"""What is stored of the notice."""

from django.db import models

from games.links import new_key


class Notice(models.Model):
    """`manita notice` keeps at most one."""

    text = models.TextField()
    key = models.CharField(max_length=16, default=new_key)  # by which a browser dismisses this one
