openapi: 3.0.3
info: {title: Demo, version: "1"}
paths:
  /clock:
    get: {responses: {200: {content: {application/json: {schema: {$ref: ../common/clock.yaml}}}}}}
