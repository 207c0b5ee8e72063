from django.urls import include, path

from annotation.views.desk import context, home, outbox, rows, terms

in_project = [
    path("label/", terms.desk, name="desk"),
    path("label/queue/", terms.more_terms, name="desk-queue"),
    path("label/outbox/", outbox.receive, name="outbox"),
    path("label/table/", rows.label_table, name="label-table"),
    path("label/<int:term_id>/", context.more, name="desk-context"),
    path("label/<int:term_id>/uses/", context.more_uses, name="desk-uses"),
    path("label/<int:term_id>/paragraph/", context.paragraph, name="desk-paragraph"),
    path("labels/", rows.own_labels, name="own-labels"),
    path("labels/<int:term_id>/", rows.own_label, name="own-label"),
]

urlpatterns = [path("", home.home, name="home"), path("projects/<slug:slug>/", include(in_project))]
