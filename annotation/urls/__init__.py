from django.urls import include, path

AREAS = ["projects", "corpus", "runs", "desk", "panel", "curation", "reports", "exports"]

urlpatterns = [path("", include(f"annotation.urls.{area}")) for area in AREAS]
