from django.urls import URLPattern, URLResolver, include, path

from annotation.views.curation import lists, merges, term

of_a_term = [
    path("variants/", term.possible_variants, name="possible-variants"),
    path("compare/", merges.preview, name="merge-preview"),
    path("merge/", merges.merge, name="merge"),
    path("unmerge/", merges.unmerge, name="unmerge"),
    path("keep-apart/", merges.keep_apart, name="keep-apart"),
    path("stop/", lists.stop, name="stop-term"),
    path("restore/", lists.restore, name="restore-term"),
    path("keep/", lists.keep, name="keep-term"),
    path("take-back/", lists.take_back, name="take-back-term"),
]

curation: list[URLPattern | URLResolver] = [
    path("", merges.suggestions, name="curation"),
    path("merged/", merges.merged, name="merged"),
    path("flagged/", lists.flagged, name="flagged"),
    path("stop-list/", lists.stopped, name="stopped"),
    path("added/", lists.added, name="added"),
    path("<int:term_id>/", include(of_a_term)),
]

urlpatterns = [
    path("projects/<slug:slug>/candidates/<int:term_id>/", term.term_page, name="term"),
    path("projects/<slug:slug>/curation/", include(curation)),
]
