from django.urls import include, path

from annotation.views.runs import actions, candidates, comparison, pages

urlpatterns = [
    path(
        "projects/<slug:slug>/",
        include(
            [
                path("candidates/", candidates.candidates, name="candidates"),
                path("runs/", pages.runs, name="runs"),
                path("runs/compare/", comparison.comparison, name="compare-runs"),
                path("runs/<int:number>/", pages.details, name="run"),
                path("runs/<int:number>/progress/", pages.progress, name="run-progress"),
                path("runs/<int:number>/cancel/", actions.cancel, name="cancel-run"),
                path("runs/<int:number>/retry/", actions.retry, name="retry-run"),
                path("runs/<int:number>/choose/", actions.choose, name="choose-run"),
                path("runs/<int:number>/delete/", actions.delete, name="delete-run"),
            ]
        ),
    )
]
