import logging
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django_htmx.http import HttpResponseClientRefresh

Handler = Callable[[HttpRequest], HttpResponse]

SLOW_SECONDS = 1

logger = logging.getLogger(__name__)


class Sessions(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        # Django deletes an ended session's cookie. When the answer goes to a tab that was left open,
        # that cookie may by now be of the next sign-in.
        if request.session.is_empty():
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        # htmx would follow the redirect, and put the sign-in page inside a table.
        if request.htmx:
            return HttpResponseClientRefresh()
        return super().handle_no_permission(request, view_func)


def never_cache(get_response: Handler) -> Handler:
    """Keep pages out of caches, so that Back on a shared computer shows nobody else's labels."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware


def log_slow_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - started
        if seconds > SLOW_SECONDS and request.resolver_match:
            # The route and not the path, which may hold a link's secret.
            logger.warning("%s /%s took %.1f s", request.method, request.resolver_match.route, seconds)
        return response

    return middleware
