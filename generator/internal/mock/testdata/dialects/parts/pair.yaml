type: object
properties:
  step: {$ref: "steps.yaml#/Step"}
  next: {$ref: pair.yaml}
