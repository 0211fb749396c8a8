"""The rules and the FAQ."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "guides/rules.html")


def faq(request: HttpRequest) -> HttpResponse:
    return render(request, "guides/faq.html")
