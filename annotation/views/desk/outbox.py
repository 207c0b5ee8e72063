import json

from django import forms
from django.http import HttpResponse, HttpResponseBadRequest, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.http import require_http_methods

from annotation.access import Request, own_seat
from annotation.delivery import deliver, stamp_of

LARGEST_DELIVERY = 500


@require_http_methods(["GET", "POST"])
def receive(request: Request, slug: str) -> HttpResponse:
    """POST stores an outbox's items. GET renews the CSRF token, which changes at every sign-in."""
    seat = own_seat(request, slug)
    if request.GET.get("seat") != stamp_of(seat):
        return HttpResponse(status=409)
    if request.method == "GET":
        return JsonResponse({"token": get_token(request)})
    try:
        body = json.loads(request.body)
        items = [dict(item) for item in body["items"]]
        after = forms.UUIDField(required=False).clean(str(body.get("after") or ""))
    except (ValueError, TypeError, KeyError, RecursionError, forms.ValidationError):
        return HttpResponseBadRequest()
    if len(items) > LARGEST_DELIVERY:
        return HttpResponse(status=413)
    return JsonResponse({"refused": deliver(seat, items, after)})
