from django.urls import path

from annotation.views import terms

urlpatterns = [
    path("projects/<slug:slug>/candidates/<int:term_id>/", terms.term_page, name="term"),
]
