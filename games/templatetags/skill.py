from django import template

from games.bots.skill import accuracy

register = template.Library()
register.filter("accuracy", accuracy)
