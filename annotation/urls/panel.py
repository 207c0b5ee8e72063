from django.urls import include, path

from annotation.views.panel import disagreements, guidelines, members, rounds

panel = [
    path("", members.panel, name="panel"),
    path("link/", members.new_password_link, name="password-link"),
    path("members/<int:panelist_id>/retire/", members.retire, name="retire"),
    path("members/<int:panelist_id>/reinstate/", members.reinstate, name="reinstate"),
    path("rounds/new/", rounds.new_round, name="new-round"),
    path("rounds/open/", rounds.open_the_rest, name="open-the-rest"),
    path("rounds/<int:round_id>/withdraw/", rounds.withdraw, name="withdraw-round"),
    path("rounds/<int:round_id>/reopen/", rounds.reopen, name="reopen-round"),
    path("guidelines/", guidelines.edit, name="guidelines"),
]

settling = [
    path("", disagreements.disagreements, name="disagreements"),
    path("<int:term_id>/", disagreements.discussion, name="discussion"),
    path("<int:term_id>/comment/", disagreements.add_comment, name="add-comment"),
    path("<int:term_id>/decision/", disagreements.add_decision, name="add-decision"),
]

urlpatterns = [
    path("projects/<slug:slug>/panel/", include(panel)),
    path("projects/<slug:slug>/disagreements/", include(settling)),
]
