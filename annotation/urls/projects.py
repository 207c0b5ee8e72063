from django.urls import path

from annotation.views import projects

urlpatterns = [
    path("projects/<slug:slug>/", projects.overview, name="project"),
]
