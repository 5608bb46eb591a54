terraform {
  required_providers {
    gitea = { source = "gitea/gitea" }
  }
}

resource "gitea_organization" "acme" {
  username  = "acme"
  full_name = "Acme Inc."
  website   = "https://example.com"
}

resource "gitea_repository" "web" {
  org         = gitea_organization.acme.username
  name        = "web"
  description = "The site"
  auto_init   = true  # never returned
  has_wiki    = false # only an update takes it
}

resource "gitea_team" "devs" {
  org         = gitea_organization.acme.username
  name        = "devs"
  description = "Developers"
  permission  = "write"
  units       = ["repo.pulls", "repo.code", "repo.issues"] # comes back in another order
}

resource "gitea_label" "bug" {
  owner = gitea_repository.web.org
  repo  = gitea_repository.web.name
  name  = "bug"
  color = "#FF00AA" # comes back as ff00aa
}

resource "gitea_webhook" "ci" {
  owner         = gitea_repository.web.org
  repo          = gitea_repository.web.name
  type          = "gitea"
  active        = false
  events        = ["push", "issues"]
  branch_filter = "main"

  config = {
    url          = "http://127.0.0.1:1/unused"
    content_type = "json"
    secret       = "never-returned"
  }
}
