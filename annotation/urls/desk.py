from django.urls import path

from annotation.views.desk import home

urlpatterns = [
    path("", home.home, name="home"),
]
