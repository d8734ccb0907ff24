CREATE TABLE customers AS
SELECT
  n::INTEGER AS id,
  'Customer ' || n AS name,
  ['north', 'south', 'east', 'west'][n % 4 + 1] AS region
FROM range(1, 501) numbers(n);

CREATE TABLE orders AS
SELECT
  n::INTEGER AS id,
  (n * 37 % 500 + 1)::INTEGER AS customer_id,
  ['north', 'south', 'east', 'west'][n % 4 + 1] AS region,
  DATE '2026-01-01' + ((n - 1) // 1000)::INTEGER AS ordered_on,
  ['placed', 'paid', 'shipped'][n % 3 + 1] AS status,
  ((n * 7919 % 20000 + 500) / 100)::DECIMAL(10, 2) AS amount
FROM range(1, 10001) numbers(n);
