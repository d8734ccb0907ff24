CREATE TABLE orders (id bigint PRIMARY KEY, ordered_on date, status text, amount numeric(12, 2));
INSERT INTO orders
SELECT n, DATE '2026-01-01' + n / 1000, 'shipped', (n * 7919 % 20000 + 500) / 100.0
FROM generate_series(1, 50000) n;

-- The loader dropped some cents, missed an update, lost an order and kept a deleted one.
UPDATE orders SET amount = floor(amount) WHERE id IN (3104, 28108);
UPDATE orders SET status = 'paid' WHERE id = 15210;
DELETE FROM orders WHERE id = 47342;
INSERT INTO orders VALUES (50001, DATE '2026-02-20', 'placed', 49.90);
ANALYZE orders;
