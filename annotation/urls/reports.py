from django.urls import include, path

from annotation.views.reports import agreement, precision, summary, terms

PAGES = [
    path("", summary.summary, name="reports"),
    path("agreement/", agreement.whole_panel, name="report-agreement"),
    path("agreement/terms/", terms.judged_terms, name="report-judged-terms"),
    path("panellists/", agreement.panellists, name="report-panellists"),
    path("precision/", precision.paper_figures, name="report-precision"),
    path("precision/terms/", terms.ranked_terms, name="report-ranked-terms"),
    path("precision/complete/", precision.complete, name="report-complete"),
    path("comparison/", precision.comparison, name="report-comparison"),
    path("learned/", summary.learned, name="report-learned"),
]

urlpatterns = [path("projects/<slug:slug>/reports/", include(PAGES))]
