from django import template

from lobby.links.sharing import reach

register = template.Library()
register.filter(reach)
