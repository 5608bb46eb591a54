openapi: 3.1.0
info: {title: Demo, version: "1"}
paths:
  /tokens:
    get: &issue
      responses:
        "200":
          content:
            application/json:
              schema: {type: object, properties: {auth: {type: object, properties: {token: {type: string}}}, until: {type: string, format: date-time}}}
    post: *issue
  /leases/{lease}:
    parameters: [{name: lease, in: path, required: true, schema: {type: string}}]
    delete: {responses: {"204": {description: done}}}
