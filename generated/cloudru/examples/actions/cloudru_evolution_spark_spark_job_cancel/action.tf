action "cloudru_evolution_spark_spark_job_cancel" "example" {
  config {
    id       = "8a1d5f37-c2e9-4b06-8d73-41f0b6e29c5a"
    spark_id = "3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3"
  }
}
