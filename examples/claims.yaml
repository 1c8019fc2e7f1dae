# npx krrcheck audit examples/claims.yaml
version: 1

# Definitions that every claim may use.
let:
  - u = 1 + mu*delta*R
  - noise = sigma^2 + teacher_tail

claims:
  - id: inflation
    title: The test error, with high degrees counted as noise
    claim: test = teacher_tail + (noise + theta*alpha^2/u^2)/(theta - 1)

  - id: variance-bound
    claim: variance <= sigma^2*mu/(4*lambda_tilde)

  - id: best-ridge-is-monotone
    title: At the best ridge, more data never hurts
    claim: diff(test, delta) <= 0
    assume: lambda_tilde = mu*noise/alpha^2

  - id: least-squares
    title: The variance of least squares, with psi = 1/delta
    map: psi = 1/delta
    claim: variance = sigma^2*psi/(1 - psi)
    assume: psi < 1
    limit: lambda_tilde -> 0

  - id: monotone
    title: At any ridge, more data never hurts
    claim: diff(test, delta) <= 0
    expect: refuted

  - id: small-sample
    title: An approximation to the variance of least squares on the sphere
    claim: variance = sigma^2*((d - 2)/(n - d - 1) + 2/n)
    model: { kernel: z, teacher: x, lambda: 0, dim: 20, samples: 30 }
    tolerance: 0.005
