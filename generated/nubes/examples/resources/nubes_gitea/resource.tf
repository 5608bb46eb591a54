resource "nubes_gitea" "example" {
  resource_name = "git"
  psql_uid      = nubes_postgres.example.resource_name # or the cluster's UUID
  domain        = "acme-git"
  resource_disk = 20
}

output "gitea_url" {
  value = nubes_gitea.example.state_out["connectionUrl"]
}
