from django.urls import re_path

from . import views

urlpatterns = [re_path(r"^notice/(?P<key>[0-9a-f]{16})/$", views.dismiss, name="dismiss-notice")]
