list "cloudru_evolution_compute_disk" "example" {
  provider = cloudru

  config {
    project_id = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  }
}
