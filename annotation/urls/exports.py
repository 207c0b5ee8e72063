from django.urls import path

from annotation.views.exports import listing, releases, uploads

urlpatterns = [
    path("projects/<slug:slug>/list/", listing.evaluated, name="evaluated"),
    path("projects/<slug:slug>/list/download/", listing.download, name="export"),
    path("projects/<slug:slug>/list/thesaurus/", listing.thesaurus, name="thesaurus"),
    path("projects/<slug:slug>/list/releases/", releases.releases, name="releases"),
    path("projects/<slug:slug>/list/releases/<int:release_id>/", releases.release_download, name="release"),
    path("projects/<slug:slug>/list/import/", uploads.import_labels, name="import-labels"),
    path("projects/<slug:slug>/labels/workbook/", uploads.workbook, name="workbook"),
    path(
        "projects/<slug:slug>/labels/workbook/download/", uploads.workbook_download, name="workbook-download"
    ),
]
