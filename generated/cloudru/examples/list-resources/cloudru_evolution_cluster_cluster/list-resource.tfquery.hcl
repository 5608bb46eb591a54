list "cloudru_evolution_cluster_cluster" "example" {
  provider = cloudru

  config {
    project_id = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  }
}
