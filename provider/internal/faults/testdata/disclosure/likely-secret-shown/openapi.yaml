openapi: 3.0.3
info: {title: Lab, version: "1"}
paths:
  /certs:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Cert"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Cert"}}}}}
  /certs/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get:
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Cert"}}}}}
    patch:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Cert"}}}}
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Cert"}}}}}
    delete:
      responses: {"204": {description: gone}}
components:
  schemas:
    Cert:
      type: object
      required: [name]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string}
        password: {type: string}
        accessTokens: {type: array, items: {type: string}}
        authHeader: {type: string}
        dsn: {type: string}
        tlsKey: {type: string}
        publicKey: {type: string}
        passwordSecretId: {type: string}
        uri: {type: string, readOnly: true}
