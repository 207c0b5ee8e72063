from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from termsite.views import accounts, status

handler500 = status.server_error

urlpatterns = [
    path("health/", status.health, name="health"),
    path("sign-in/", auth.LoginView.as_view(form_class=accounts.SignInForm), name="sign-in"),
    path("sign-in/<str:secret>/", accounts.follow_link, name="link"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", accounts.change_password, name="password"),
    path("language/", login_not_required(set_language), name="language"),
    path("", include("annotation.urls")),
]
