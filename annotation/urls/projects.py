from django.urls import path

from annotation.views import projects

urlpatterns = [
    path("audit/", projects.audit_trail, name="site-audit"),
    path("projects/<slug:slug>/", projects.overview, name="project"),
    path("projects/<slug:slug>/audit/", projects.audit_trail, name="audit"),
    path("projects/<slug:slug>/settings/", projects.project_settings, name="project-settings"),
    path("projects/<slug:slug>/settings/delete/", projects.delete, name="delete-project"),
]
