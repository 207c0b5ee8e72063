from django.urls import path

from annotation.views.corpus import documents, new_project, uploads

urlpatterns = [
    path("new-project/", new_project.new_project, name="new-project"),
    path("projects/<slug:slug>/texts/", documents.corpus_page, name="corpus"),
    path("projects/<slug:slug>/texts/upload/", uploads.upload, name="upload"),
    path("projects/<slug:slug>/texts/remove/", documents.remove, name="remove-documents"),
    path("projects/<slug:slug>/texts/<int:document_id>/", documents.preview, name="document"),
]
