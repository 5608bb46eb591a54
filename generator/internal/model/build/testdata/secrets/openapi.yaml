openapi: 3.0.3
info: {title: Acme, version: "1"}
paths:
  /stores:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Store"}}}}
      responses: &store {200: {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Store"}}}}}
  /stores/{id}:
    get:
      parameters: [{name: id, in: path, required: true, schema: {type: string}}]
      responses: *store
  /secrets:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Entry"}}}}
      responses: &entry {200: {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Entry"}}}}}
  /secrets/{secret}:
    get: &readEntry
      parameters: [{name: secret, in: path, required: true, schema: {type: string}}]
      responses: *entry
  /secrets/{secret}/latest:
    get: *readEntry
  /keys:
    post:
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Issued"}}}}
      responses: &issued {200: {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Issued"}}}}}
  /keys/{key}:
    parameters: &key [{name: key, in: path, required: true, schema: {type: string}}]
    get:
      responses: *issued
  /keys/{key}/usage:
    parameters: *key
    get:
      responses: {200: {description: ok, content: {application/json: {schema: {type: object, properties: {calls: {type: integer}}}}}}}
  /keys/{key}/suspend:
    parameters: *key
    post:
      responses: {204: {description: ok}}
components:
  schemas:
    Store:
      type: object
      properties:
        id: {type: string, readOnly: true}
        password: {type: string, readOnly: true}
        uri: {type: string, readOnly: true}
        redirect_uri: {type: string}
        html_url: {type: string, readOnly: true}
        design_tokens: {type: array, items: {type: string}}
        max_tokens: {type: integer}
        secret_ref: {type: string, description: The secret to use.}
        pem: {type: string, description: "Private key of the client, as PEM."}
        phrase: {$ref: "#/components/schemas/Password"}
        tls: {type: object, properties: {cert: {type: string}, key: {type: string}}}
        backend: {type: object, properties: {user: {type: string}, password: {type: string}}}
        login: {$ref: "#/components/schemas/Secret"}
        credentials: &credentials
          type: object
          properties:
            username: {type: string}
            blob: {type: string}
            kind: {type: string}
            database: {type: object, properties: {url: {type: string}, host: {type: string}}}
            level: {type: string, enum: [low, high]}
            public_key: {type: string}
            cloud: {type: object, properties: {region: {type: string}, key: {type: string}}}
        marked: {type: string, x-ms-secret: true}
        demo_credentials: *credentials
        variables:
          type: array
          items: {type: object, properties: {key: {type: string}, value: {type: string}, is_secret: {type: boolean}}}
    Password: {type: string}
    Secret: {type: object, properties: {text: {type: string}}}
    Entry:
      type: object
      properties:
        name: {type: string}
        key: {type: string}
        value: {type: string}
        inhalt: {type: string}
        created: {type: string, readOnly: true}
        labels: {type: object, additionalProperties: {type: string}}
    Issued:
      type: object
      properties:
        key: {type: string, readOnly: true}
        owner: {type: string}
