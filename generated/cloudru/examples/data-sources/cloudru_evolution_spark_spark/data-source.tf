data "cloudru_evolution_spark_spark" "example" {
  id = "3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3"
}
