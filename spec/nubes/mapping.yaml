# Each Nubes service is data here; provider/nubes has the one call sequence that serves them all.
#
# A resource's settings give its service and the id of its create operation. An attribute's wire name is its
# parameter's code, a nested object is a group, and an attribute's settings may say:
#   group: GROUP.MEMBER   where the value goes if the catalogue packs parameters into groups
#   group_one_of: A,B     the only values that the grouped form takes
#   values_from: realms   the API lists the allowed values
#   operation: NAME       the operation that a trigger runs
#   only_in: NAME         the one operation that takes this flag. A trigger is sent as true only when it becomes so
#   form, form_is         a pattern for compact JSON with sorted keys, and that in words
#   item_default: K=V     what the API puts into each object of a JSON list that lacks the key
#   modify_min, _max      the narrower limits of modify
#   at_most: PATH         another argument that limits it
#   needs: PATH=VALUE     what another argument must be, unless this one has its default
#   target: running       nothing can be made in the instance that it refers to while that is suspended
# A resource's setting secrets: by_name says that its Vault values are objects keyed by names that users choose.
version: 1

provider:
  name: nubes
  address: registry.terraform.io/tfsmith/nubes
  description: >-
    Manages virtual machines and their networks, PostgreSQL, Gitea, Node.js applications and S3 in the Nubes cloud. This is an
    independent provider. It has been run against an emulator only, and never against the live service. **Destroy suspends
    whatever can be suspended, and deletes it only if `delete_on_destroy` is true.** The guide on adopting, suspending and deleting explains the terms.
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
      lifecycle: &suspends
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
            state_params: {mode: computed, type: map(string), wire: instance.params, description: "The live parameters, by code. Nested values are JSON text. Sensitive arguments, the values in free-form maps such as `jsonEnv`, and credentials in URLs show as `***`."}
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
          max_size_gb_per_user: {type: integer, wire: maxSizeGbPerUser, send: update, clear: {}, min: 1, max: 50000, description: "The quota in GB, at first 1024."}
          max_objects_per_bucket: {type: integer, wire: maxObjectsPerBucket, send: update, clear: {}, min: 1, max: 10000000, description: "The most objects in one bucket, at first 10000000."}
          max_buckets_per_user: {type: integer, wire: maxBucketsPerUser, send: update, clear: {}, min: 1, max: 1000, description: "The most buckets, at first 25."}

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
            pattern: &domain '^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*$'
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

  vc_org:
    <<: *service
    description: >-
      An organisation, the top of the chain that a virtual machine needs. The vendor advises making it in the web console; then import
      it, or only refer to it by name. **Destroy suspends it**, which freezes all that is in it.
    subcategory: Virtual machines
    settings: {service: 19, create_operation: 136}
    lifecycle: &container
      <<: *suspends
      delete_warning: >-
        That removes all that is inside it, whatever those resources say. The vendor's manuals allow it only 14 days after a suspend, so
        expect it to fail. Without delete_on_destroy, destroy suspends it
    schema:
      attributes:
        add:
          <<: *instance
          resource_realm: {wire: resourceRealm, send: create, default: ngcloud.ru, settings: {values_from: realms}, description: "Where it runs: one of the realms that the API lists."}
          organization_type: {wire: organizationType, send: create, default: iaas, one_of: [iaas, saas], description: The kind of organisation.}

  vc_vdc:
    <<: *service
    description: A virtual data centre (vDC), which holds an organisation's CPU, memory and storage. **Destroy suspends it**, which freezes all that is in it.
    subcategory: Virtual machines
    settings: {service: 21, create_operation: 9}
    lifecycle: *container
    schema:
      attributes:
        add:
          <<: *instance
          organization_uid: {mode: required, wire: organizationUid, send: create, reference: {resource: vc_org}, settings: {target: running}, description: The `nubes_vc_org` that holds it.}
          network_provider: {mode: required, wire: networkProvider, send: create, example: msk1, description: "The zone, such as `msk1`. The web console shows the organisation's choices; the plan cannot check them."}
          provider_vdc: {mode: required, wire: providerVdc, send: create, example: Intel Cascade Lake 3.1, description: "The hardware pool, such as `Intel Cascade Lake 3.1`. The web console shows the zone's choices; the plan cannot check them."}
          storage_config:
            mode: required
            type: json
            wire: storageConfig
            example: [{name: SSD SDS, size: 500}]
            ordered: true
            settings: {form: '^\[(\{"name":"[^"]+","size":"?[0-9]+"?\},?)+\]$', form_is: 'a list of one or more objects with a name and a size in GB'}
            description: "The storage policies, each with a `name` and a `size` in GB. The first is the default one."
          cpu_guaranteed: {type: integer, wire: cpuGuaranteed, send: create, default: 0, one_of: [0, 50, 80], description: "The guaranteed share of CPU, in per cent."}
          cpu_allocated: {type: integer, wire: cpuAllocated, default: 80, min: 1, max: 1000, settings: {modify_max: 999}, description: "The CPU quota. Any later change to the vDC needs it to be at most 999."}
          mem_allocated: {type: integer, wire: memAllocated, default: 200, min: 1, max: 4096, settings: {modify_max: 1024}, description: "The memory quota in GB. Any later change to the vDC needs it to be at most 1024."}
          suffix_name: {wire: suffixName, send: create, pattern: "^[a-zA-Z0-9-]+$", max_length: 16, example: prod, description: "The end of its name on the platform, which otherwise picks a random one."}

  vc_nsxt:
    <<: *service
    description: >-
      An Edge, the gateway and routed network of a vDC. It cannot be suspended, so **destroy deletes it** unless `keep_on_destroy` is true.
      The delete fails while a vApp uses it, even a suspended one.
    subcategory: Virtual machines
    settings: {service: 22, create_operation: 10}
    lifecycle:
      adopt: true
      keep: true
      never_replace: An Edge cannot be deleted while a vApp uses it. Declare a second one under another name
      delete_warning: >-
        An Edge cannot be suspended, and its delete fails while a vApp, a virtual machine or a Kubernetes cluster uses it, even a suspended
        one. Unless destroy deletes those too, set keep_on_destroy = true and apply that first
    rules:
      - exactly_one_of: [vdc_uid, vdc_group_uid]
    schema:
      attributes:
        add:
          <<: *instance
          vdc_type: {wire: vdcType, send: create, default: vdc, one_of: [vdc, vdcGroup], description: Whether it serves `vdc_uid` or `vdc_group_uid`.}
          vdc_uid: {wire: vdcUid, send: create, reference: {resource: vc_vdc}, settings: {target: running, needs: vdc_type=vdc}, description: The `nubes_vc_vdc` that it serves.}
          vdc_group_uid:
            wire: vdcGroupUid
            send: create
            pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"
            settings: {needs: vdc_type=vdcGroup}
            description: The UUID of the group of vDCs that it serves. This provider has no resource for groups, and so takes no name.
          need_enable_avi: {type: bool, wire: needEnableAVI, default: false, description: Whether it has a load balancer.}
          virtual_services_count: {type: integer, wire: virtualServicesCount, default: 1, min: 1, max: 4, description: How many virtual services the load balancer has.}
          qos_profile: {wire: qosProfile, clear: {qosProfile: ""}, description: "The QoS profile. By the vendor's catalogue, it has no effect yet."}
          ip_space_name:
            wire: ipSpaceName
            example: no-needed
            send: update
            clear: {ipSpaceName: no-needed}
            description: >-
              The IP space for SNAT, or `no-needed` for none. The organisation needs an IP quota there, which the web console can give only once
              the Edge exists, so set this in a later apply.
          routed_net_configuration:
            mode: required
            wire: routedNetConfiguration
            description: The routed network.
            attributes:
              ip_addr_pool: {wire: ipAddrPool, send: create, default: 10.10.102.0/24, pattern: '^((25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])\.){3}0/24$', description: "Its addresses, as `A.B.C.0/24`."}
              main_dns: {wire: mainDns, default: 81.22.46.22, description: The first DNS server.}
              second_dns: {wire: secondDns, default: 185.247.187.77, description: The second DNS server.}

  vapp:
    <<: *service
    description: A vApp, which groups virtual machines on an Edge's network. **Destroy suspends it**, which powers them off.
    subcategory: Virtual machines
    settings: {service: 26, create_operation: 69}
    lifecycle: *container
    schema:
      attributes:
        add:
          <<: *instance
          vdc_uid: {mode: required, wire: vdcUid, send: create, reference: {resource: vc_vdc}, settings: {target: running}, description: The `nubes_vc_vdc` that holds it.}
          nsxt_uid: {mode: required, wire: nsxtUid, send: create, reference: {resource: vc_nsxt}, description: The `nubes_vc_nsxt` whose network it uses.}
          vapp_name: {mode: required, wire: vappName, send: create, pattern: "^[a-z0-9][a-z0-9.-]{3,61}[a-z0-9]$", example: shop-prod, description: "A part of its machines' DNS names, unique in the organisation."}

  vc_vm_v3:
    <<: *service
    description: >-
      A virtual machine. **Destroy suspends it**, which keeps its external address, and deletes it only if `delete_on_destroy` is true.
      The guide on virtual machines has the chain of resources that it needs.
    subcategory: Virtual machines
    settings: {service: 28, create_operation: 132}
    timeouts: {create: 15m, update: 15m, delete: 15m, argument: operation_timeout}
    schema:
      attributes:
        add:
          <<: *instance
          vapp_uid: {mode: required, wire: vappUid, send: create, reference: {resource: vapp}, settings: {target: running}, description: The `nubes_vapp` that holds it.}
          vm_name: {wire: vmName, send: create, default: web01, pattern: "^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$", description: "Its host name. It must be unique, so give each machine its own."}
          vm_cpu: {type: integer, wire: vmCpu, default: 1, min: 1, max: 64, description: The number of vCPUs. The create fails if the vDC has too few to spare.}
          vm_ram: {type: integer, wire: vmRam, default: 1, min: 1, max: 256, description: Memory in GB.}
          vm_disk: {type: integer, wire: vmDisk, clear: {}, min: 1, max: 2048, example: 100, description: "The size in GB of an extra disk. The platform may refuse to shrink it, and removing the argument leaves the disk."}
          ip_space_name: {mode: required, wire: ipSpaceName, min_length: 1, example: no-needed, description: "An IP space in which the organisation has a quota, or `no-needed` for no external address."}
          access_ip_list:
            type: json
            wire: accessIpList
            default: [0.0.0.0/0]
            example: [203.0.113.0/24]
            settings: {form: '^\[("[0-9]{1,3}(\.[0-9]{1,3}){3}(/[0-9]{1,2})?",?)+\]$', form_is: a list of one or more IPv4 addresses or CIDRs}
            description: The IPv4 addresses and CIDRs that may connect. The default admits everyone.
          access_port_list:
            mode: required
            type: json
            wire: accessPortList
            example: [{port: "443", type: tcp}]
            implied: [{}, {port: "22", type: tcp}, {port: "10050", type: tcp}] # an empty list can read back as [{}]
            settings: {form: '^\[(\{"port":"[^"]+"(,"type":"(tcp|udp|all)")?\},?)*\]$', form_is: 'a list of objects with a port in quotes, and a type of tcp, udp or all', item_default: type=all}
            description: "The open ports, each with a `port` as a string and a `type` of `tcp`, `udp` or `all`, which is the default. The platform opens 22/tcp and 10050/tcp itself, so listing those changes nothing."
          image_vm: {mode: required, wire: imageVm, send: create, example: Ubuntu_22-20G, description: "The image, such as `Ubuntu_22-20G`, `Debian_13-20G` or `RockyLinux_9-16G-cloudinit`; the size is that of the system disk. The web console shows the choices; the plan cannot check them."}
          user_login: {wire: userLogin, send: create, default: myuser, description: The user to log in as.}
          user_public_key: {mode: required, wire: userPublicKey, send: create, min_length: 1, example: ssh-ed25519 AAAA... me@example.com, description: That user's OpenSSH public key.}
          cloud_init: {wire: cloudInit, send: create, sensitive: true, example: "#cloud-config\npackages: [nginx]\n", description: "YAML for cloud-init, which may run for five minutes. SSH may open before it ends."}
          same_snat: {type: bool, wire: sameSnat, default: false, description: "Whether it is published through its own address, and not through the shared SNAT."}

  postgres:
    <<: *service
    description: >-
      A PostgreSQL cluster, on port 5432. **Destroy suspends it**, and deletes it only if `delete_on_destroy` is true. Even then its backups
      stay, unless `delete_s3_bucket` is true.
    subcategory: Databases
    settings: {service: 90, create_operation: 19, secrets: by_name}
    timeouts: {create: 20m, update: 20m, delete: 20m, argument: operation_timeout}
    rules:
      - {selects: mtls_configuration.type, cases: {manual: mtls_configuration.cert_ca}}
      - {selects: mtls_configuration.type, cases: {manual: mtls_configuration.cert_server}}
    schema:
      attributes:
        add:
          <<: *instance
          delete_s3_bucket: {type: bool, wire: deleteS3Bucket, send: never, default: false, settings: {only_in: delete}, description: Whether deleting the cluster also deletes the bucket of its backups. It counts only once it has been applied.}
          startup_configuration:
            mode: required
            wire: startupConfiguration
            send: create
            description: Where it runs.
            attributes:
              resource_realm: {wire: resourceRealm, default: k8s-4-ext-nubes-ru, settings: {values_from: realms}, description: One of the realms that the API lists.}
          cluster_configuration:
            mode: required
            wire: clusterConfiguration
            description: Its size.
            attributes:
              cpu: {type: integer, wire: cpu, default: 500, min: 1, description: CPU in millicores.}
              memory: {type: integer, wire: memory, default: 512, min: 1, description: Memory in MB.}
              # No default of ours, which would undo autoscaling.
              disk: {type: integer, wire: disk, clear: {}, min: 1, example: 20, description: "The disk in GB, at first 10. Autoscaling grows it, so then leave it unset or put it in `ignore_changes`."}
              replicas: {type: integer, wire: replicas, default: 1, one_of: [1, 3, 5, 7], description: The number of nodes.}
          access_configuration:
            mode: required
            wire: accessConfiguration
            description: Who can reach it from outside.
            attributes:
              master_ip_space: {mode: required, wire: masterIpSpace, min_length: 1, example: no-needed, description: "The IP space of the primary's external address, or `no-needed` for none."}
              slave_ip_space: {mode: required, wire: slaveIpSpace, min_length: 1, example: no-needed, description: "The IP space of the replicas' external address, or `no-needed` for none."}
              master_access_list: &addresses
                type: json
                wire: masterAccessList
                default: []
                example: [203.0.113.0/24]
                settings: {form: '^\[("[^"]+",?)*\]$', form_is: a list of addresses}
                description: The addresses that may connect. **An empty list admits everyone.**
              slave_access_list: {<<: *addresses, wire: slaveAccessList}
          postgres_configuration:
            mode: required
            wire: postgresConfiguration
            description: The server.
            attributes:
              version: {wire: version, default: "17", one_of: [15, 16, 17, 18], settings: {modify_min: 16}, description: The major version. Any later change to the cluster needs it to be at least 16.}
              pooler_master: {type: bool, wire: poolerMaster, default: false, description: Whether the primary has a connection pooler.}
              pooler_slave: {type: bool, wire: poolerSlave, default: false, description: Whether the replicas have one.}
              ssl_required: {type: bool, wire: sslRequired, default: true, description: Whether clients must use TLS.}
          postgres_conf:
            wire: postgresConf
            clear: {postgresConf: {log_connections: "off", log_disconnections: "off", max_connections: 100}}
            description: Settings of `postgresql.conf`.
            attributes:
              log_connections: {wire: log_connections, default: "off", one_of: ["off", "on"], description: Whether connections are logged.}
              log_disconnections: {wire: log_disconnections, default: "off", one_of: ["off", "on"], description: Whether their ends are logged.}
              max_connections: {type: integer, wire: max_connections, default: 100, min: 1, description: The most connections at a time.}
          backup_configuration:
            mode: required
            wire: backupConfiguration
            description: Its backups.
            attributes:
              s3_uid: {mode: required, wire: s3Uid, reference: {resource: s3}, description: The `nubes_s3` in which the platform makes a bucket for them.}
              retain: {type: integer, wire: retain, default: 7, min: 1, description: How many full backups are kept.}
              schedule: {wire: schedule, default: "0 0 * * *", description: "When they are made, as a cron expression."}
              increment_count: {type: integer, wire: incrementCount, default: 0, min: 0, description: The number of incremental backups.}
          autoscale_configuration:
            mode: required
            wire: autoscaleConfiguration
            description: How the platform grows the disk.
            attributes:
              enabled: {type: bool, wire: enabled, default: false, description: Whether it does.}
              percent: {type: integer, wire: percent, default: 10, one_of: [10, 15, 20], description: "The step, in per cent."}
              quota: {type: integer, wire: quota, default: 100, min: 1, description: The limit in GB.}
              schedule: {type: integer, wire: schedule, default: 0, one_of: [0, 5, 12, 23], description: "By the vendor's catalogue, this has no effect yet."}
          mtls_configuration:
            wire: mtlsConfiguration
            clear: {mtlsConfiguration: {type: "off"}}
            description: Client certificates.
            attributes:
              type: {wire: type, default: "off", one_of: ["off", manual, auto], settings: {needs: postgres_configuration.ssl_required=true}, description: "Who makes the certificates. `manual` and `auto` need `ssl_required`."}
              duration_ca: {type: integer, wire: durationCA, default: 175200, min: 1, description: The life of the CA's certificate in hours.}
              duration_server: {type: integer, wire: durationServer, default: 43800, min: 1, settings: {at_most: mtls_configuration.duration_ca}, description: "The life of the server's certificate in hours, at most `duration_ca`."}
              cert_ca: {wire: certCA, clear: {certCA: ""}, example: LS0tLS1CRUdJTi4uLg==, description: "The CA's certificate in Base64, for `manual`."}
              cert_server: {wire: certServer, sensitive: true, clear: {certServer: ""}, description: "The server's certificate in Base64, for `manual`."}
              refresh_cert: {type: bool, wire: refreshCert, send: never, returned: false, trigger: true, settings: {only_in: modify}, description: Changing this to true renews the certificates once. Other updates never do.}

  gitea:
    <<: *service
    description: A Gitea server, which makes its own database and user in a PostgreSQL cluster. **Destroy suspends it**, and deletes it only if `delete_on_destroy` is true.
    subcategory: Applications
    settings: {service: 99, create_operation: 82}
    schema:
      attributes:
        add:
          <<: *instance
          psql_uid: {mode: required, wire: psqlUid, send: create, reference: {resource: postgres}, description: The `nubes_postgres` that holds its data.}
          domain: {wire: domain, send: create, default: gitea-1, pattern: *domain, description: "A DNS label or a whole domain name. It must be unique, so choose your own."}
          resource_cpu: {type: integer, wire: resourceCPU, default: 500, min: 300, max: 4000, settings: {modify_min: 500}, description: CPU in millicores. Any later change to the server needs it to be at least 500.}
          resource_memory: {type: integer, wire: resourceMemory, default: 512, min: 256, max: 8192, description: Memory in MB.}
          resource_disk: {type: integer, wire: resourceDisk, default: 1, min: 1, max: 999, description: The disk in GB.}
          resource_instances: {type: integer, wire: resourceInstances, default: 1, min: 1, max: 7, description: How many copies run.}
          ingress_extra_annotations: {type: json, wire: ingressExtraAnnotations, clear: {ingressExtraAnnotations: {}}, example: {nginx.ingress.kubernetes.io/proxy-body-size: 100m}, description: "Further annotations of its ingress, as an object."}
          ini_server_params: {type: json, wire: iniServerParams, clear: {iniServerParams: {}}, example: {LANDING_PAGE: login}, description: "Further server settings, as an object."}
