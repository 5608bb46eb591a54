list "cloudru_evolution_spark_spark" "example" {
  provider = cloudru

  config {
    cluster_id = "0d94e6b2-31c7-4a85-bf20-7e5a9c41d368"
    project_id = "b7e2a4c1-58d3-4f60-a91e-2c6d8f03b574"
  }
}
