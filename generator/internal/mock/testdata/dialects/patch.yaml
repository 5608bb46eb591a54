overlay: 1.0.0
info: {title: Limits, version: "1"}
actions:
  - target: $.paths['/patched'].post.requestBody.content['application/json'].schema
    update: {required: [added]}
