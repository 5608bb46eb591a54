# Each Nubes service is data here; provider/nubes has the one call sequence that serves them all.
#
# A resource's settings give its service and the id of its create operation. An attribute's wire name is its
# parameter's code, and its settings may say:
#   group: GROUP.MEMBER   where the value goes if the catalogue packs parameters into groups
#   group_one_of: A,B     the only values that the grouped form takes
#   values_from: realms   the API lists the allowed values
#   operation: NAME       the operation that a trigger runs
version: 1

provider:
  name: nubes
  address: registry.terraform.io/tfsmith/nubes
  description: >-
    Manages Node.js applications, S3 storage and S3 buckets in the Nubes cloud. This is an independent provider. It has
    been run against an emulator only, and never against the live service. **Destroy suspends an application or a storage,
    and deletes it only if `delete_on_destroy` is true.** The guide on adopting, suspending and deleting explains the terms.
  endpoint: {argument: api_endpoint}
  auth:
    - {type: bearer, argument: api_token}
  headers:
    User-Agent: Mozilla/5.0 (compatible; terraform-provider-nubes) # the gateway refuses what looks like no browser

operations:
  - {path: /instances, method: GET}
  - {path: /instances, method: POST}
  - {path: "/instances/{instanceUid}", method: GET}
  - {path: "/instances/{instanceUid}/vault/{field}", method: GET}
  - {path: /instanceOperations, method: POST}
  - {path: "/instanceOperations/{instanceOperationUid}", method: GET}
  - {path: "/instanceOperations/{instanceOperationUid}/validate-cfs", method: GET}
  - {path: "/instanceOperations/{instanceOperationUid}/run", method: POST}
  - {path: "/instanceOperations/default/{svcOperationId}", method: GET}
  - {path: /instanceOperationCfsParams, method: POST}
  - {path: /resourceRealms/available, method: GET}

resources:
  s3bucket:
    <<: &service
      custom: true
      identity: [id]
      lookup: {attribute: resource_name, ignore_case: true, unique: true}
      status: {attribute: status, reason: status_reason, ready: [running], suspended: [suspended], failed: [not created, failed], gone: [deleted]}
      timeouts: {create: 10m, update: 7m, delete: 10m, argument: operation_timeout}
      lifecycle:
        adopt: true
        keep: true
        suspend_by_default: true
        never_replace: >-
          A replacement would collide with the old instance, which destroy only suspends and which keeps its name. Declare
          a second resource under another name, or destroy this one first with delete_on_destroy = true
    description: A bucket in an S3 storage. It cannot be suspended, so **destroy deletes it** unless `keep_on_destroy` is true.
    subcategory: Storage
    settings: {service: 13, create_operation: 51}
    lifecycle:
      adopt: true
      keep: true
      never_replace: A replacement would delete the bucket with all that is in it. Declare a second bucket, or destroy this one first
    schema:
      attributes:
        add:
          <<: &instance
            id: {mode: computed, wire: instance.uid, description: The instance's UUID., example: 0c7f2d9e-5b41-4a63-8e17-d2a9f6b3c480}
            resource_name: {mode: required, wire: instance.name, send: create, min_length: 1, example: example, description: "The instance's name, unique within its service."}
            status: {mode: computed, wire: instance.status, description: "`running`, `suspended`, `busy` during an operation, `not created` or `failed`."}
            status_reason: {mode: computed, wire: instance.reason, description: More about a status other than `running` and `suspended`.}
            state_params: {mode: computed, type: map(string), wire: instance.params, description: "The live parameters, by code. Nested values are JSON text. The values in `jsonEnv`, and credentials in URLs, show as `***`."}
            state_out: {mode: computed, type: map(string), wire: instance.out, description: "What the service reports, such as addresses. Nested values are JSON text."}
            vault_fields: {mode: computed, type: list(string), wire: instance.fields, description: The keys of `vault_secrets`.}
            vault_secrets: {mode: computed, type: map(string), wire: instance.secrets, sensitive: true, description: The secrets that the platform keeps for the instance in Vault.}
          s3_user_uid: {mode: required, wire: s3UserUid, send: create, reference: {resource: s3}, example: storage, description: The `nubes_s3` that holds the bucket.}
          bucket_name: {mode: required, wire: bucketName, send: create, pattern: "^[a-z0-9-]+$", example: logs, description: The bucket's name in S3.}
          max_size: {wire: maxSize, send: create, default: "-1", pattern: "^(-1|[0-9]+)$", description: "The most bytes that it may hold; `-1` is no limit."}
          read_all: {type: bool, wire: readAll, send: create, default: false, description: Whether anyone may read its objects.}
          list_all: {type: bool, wire: listAll, send: create, default: false, description: Whether anyone may list its objects.}
          cors_all: {type: bool, wire: corsAll, send: create, default: false, description: Whether pages of any origin may use it.}
          placement: {wire: placement, send: create, default: HOT, one_of: [HOT, COLD], description: The storage class.}

  s3:
    <<: *service
    description: An S3 storage, which holds buckets. **Destroy suspends it**, and deletes it only if `delete_on_destroy` is true.
    subcategory: Storage
    settings: {service: 12, create_operation: 1}
    schema:
      attributes:
        add:
          <<: *instance
          resource_realm: {mode: required, wire: resourceRealm, send: create, settings: {values_from: realms}, example: s3.msk-1.ngcloud.ru, description: "Where it runs: one of the realms that the API lists."}
          display_name: {mode: required, wire: displayName, send: create, pattern: "^[a-zA-Z0-9_]{1,61}[a-zA-Z0-9]$", example: team_storage, description: The name of its S3 user.}
          max_size_gb_per_user: {type: integer, wire: maxSizeGbPerUser, send: update, min: 1, max: 50000, description: "The quota in GB, at first 1024."}
          max_objects_per_bucket: {type: integer, wire: maxObjectsPerBucket, send: update, min: 1, max: 10000000, description: "The most objects in one bucket, at first 10000000."}
          max_buckets_per_user: {type: integer, wire: maxBucketsPerUser, send: update, min: 1, max: 1000, description: "The most buckets, at first 25."}

  nodejs:
    <<: *service
    description: A Node.js application, built from a git repository. **Destroy suspends it**, and deletes it only if `delete_on_destroy` is true.
    subcategory: Applications
    settings: {service: 95, create_operation: 58}
    schema:
      attributes:
        add:
          <<: *instance
          resource_realm:
            mode: required
            wire: resourceRealm
            send: create
            settings: {values_from: realms, group: startupConfiguration.resourceRealm}
            example: k8s-4-ext-nubes-ru
            description: "Where it runs: one of the realms that the API lists."
          domain:
            wire: domain
            send: create
            default: web01
            pattern: '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*$'
            settings: {group: accessConfiguration.domain}
            description: A DNS label or a whole domain name.
          git_path: {wire: gitPath, default: "https://github.com/xahys/testnode.git", settings: {group: appConfiguration.gitPath}, description: The repository to build.}
          health_path: {mode: required, wire: healthPath, settings: {group: appConfiguration.healthPath}, example: /health, description: The path of the health check; empty means none.}
          app_version: {wire: appVersion, default: "23", one_of: [18, 20, 22, 23], settings: {group: appConfiguration.version}, description: The major version of Node.js.}
          json_env: {mode: required, type: json, wire: jsonEnv, example: {MODE: production}, description: The application's environment variables.}
          resource_cpu: {type: integer, wire: resourceCPU, default: 500, min: 100, max: 4000, settings: {group: clusterConfiguration.cpu}, description: CPU in millicores.}
          resource_memory: {type: integer, wire: resourceMemory, default: 1024, min: 128, max: 8192, settings: {group: clusterConfiguration.memory}, description: Memory in MB.}
          resource_instances:
            type: integer
            wire: resourceInstances
            default: 1
            min: 1
            max: 7
            settings: {group: clusterConfiguration.replicas, group_one_of: "1,3,5,7"}
            description: How many copies run. The current catalogue takes only 1, 3, 5 and 7.
          git_revision: {trigger: true, settings: {operation: redeploy}, description: "Any text, such as a commit. It is never sent, but a new value redeploys the application."}
