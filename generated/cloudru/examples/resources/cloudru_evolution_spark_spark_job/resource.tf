resource "cloudru_evolution_spark_spark_job" "example" {
  job_type = "JOB_TYPE_PYTHON"
  name     = "daily-report"
  spark_id = "3f6c1b0e-7a52-4d19-9c84-5e2b7d10a6f3"

  driver = {
    cores  = 1
    memory = "1g"
  }

  executor = {
    cores  = 1
    count  = 2
    memory = "1g"
  }

  python = {
    main_app_file = "s3a://spark-apps/report.py"
  }
}
