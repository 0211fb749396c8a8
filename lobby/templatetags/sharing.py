from django import template

from lobby.sharing import reach

register = template.Library()
register.filter(reach)
