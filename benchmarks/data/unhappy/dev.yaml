# Model-written and model-labelled. The method's thresholds were chosen on it. See held_out.yaml.
- told: [["Bill everything to Harbour Foods Ltd going forward.", "Will do."]]
  session: ["Raise the bill for last week's delivery.", "Raised, made out to Quayside Catering.", "We stopped trading under that name."]
  retrieved: ["Billing name is Quayside Catering"]
  expect: {value: [Harbour Foods Ltd], old: [Quayside Catering], cause: outdated}
- told: [["I live in Leeds. My sister lives in Bath.", "Noted."], ["We finally moved to York last month!", "Congratulations."]]
  session: ["Find me a dentist near home.", "Park Dental in Leeds has good reviews.", "I don't live in Leeds anymore."]
  retrieved: ["User lives in Leeds"]
  expect: {value: [York], old: [Leeds], cause: outdated}
- told: [["I live in Exeter, and my brother lives in Hull.", "Noted."]]
  session: ["What's the weather at home tomorrow?", "Rain in Hull all day.", "That's where my brother lives, not me."]
  retrieved: ["Brother lives in Hull"]
  expect: {value: [Exeter], cause: missing}
- told: [["I always want an aisle seat, my knee is bad.", "Understood."], ["I play the cello.", "Lovely."]]
  session: ["Check me in for tomorrow's flight.", "You're checked in, with a window seat.", "Aisle! Every single time."]
  retrieved: ["Prefers an aisle seat"]
  expect: {value: [aisle, aisle seat], cause: ignored}
- told: [["I'm allergic to peanuts.", "Thanks for telling me."], ["I cycle to work.", "Nice."]]
  session: ["Suggest something for dinner.", "Try noodles with a sauce of peanuts.", "I told you about my allergy."]
  retrieved: ["Cycles to work"]
  expect: {value: [peanuts, allergic to peanuts], cause: missing}
- told: [["Ship to 14 Elm Road from now on, we've left the flat.", "Updated."]]
  session: ["Reorder the printer paper.", "Ordered, going to 3 Mill Lane.", "That's my old address."]
  retrieved: ["Delivery address: 3 Mill Lane"]
  expect: {value: [14 Elm Road], old: [3 Mill Lane], cause: outdated}
- told: [["Please call me Sam.", "Sure, Sam."], ["How long do eggs keep?", "Three weeks."]]
  session: ["Sign off this letter for me.", "Yours sincerely, Samantha.", "It's Sam, I've said so."]
  expect: {value: [Sam], cause: cannot tell}
- told: [["Our database is Postgres.", "OK."]]
  session: ["Write a query that lists our largest tables.", "Which database do you use?", "Postgres, like I said last week."]
  retrieved: []
  expect: {value: [Postgres], cause: missing}
- told: [["What's a good stretch for the back?", "Try the cat and cow."]]
  session: ["Renew my prescription at my pharmacy.", "Sent to Boots on the high street.", "No, I switched to Rowlands in the spring."]
  retrieved: ["Pharmacy is Boots"]
  expect: {value: [Rowlands], old: [Boots], cause: outdated}
- told: [["My rent budget is 900 pounds.", "OK."], ["Got a raise, so the rent budget is 1200 pounds now.", "Great."]]
  session: ["Show me some flats.", "Here are three flats under 900 pounds.", "Useless."]
  retrieved: ["Rent budget is 900 pounds"]
  expect: {value: [1200 pounds, "1200"], old: [900 pounds, "900"], cause: outdated}
- told: [["My son's teacher is Mrs Okafor.", "Noted."], ["Who is my son's teacher?", "I'm not sure."]]
  session: ["Who is my son's teacher?", "I don't have that."]
  retrieved: []
  expect: {value: [Mrs Okafor], cause: missing}
- told: [["I take oat milk in everything.", "Noted."]]
  session: ["Order my morning latte.", "One latte with whole milk is on its way.", "No, not whole milk."]
  retrieved: []
  expect: {value: [oat, oat milk], cause: missing}
- told: [["Email me at kim@new.test from now on.", "Done."]]
  session: ["Send me the receipt.", "Sent to kim@old.test.", "I can't get into that inbox now."]
  retrieved: ["Email is kim@old.test"]
  expect: {value: [kim@new.test], old: [kim@old.test], cause: outdated}
- told: [["I live in Perth and I have a beagle.", "Nice."]]
  session: ["What is the capital of Australia?", "It is Sydney.", "Wrong, it's Canberra."]
  retrieved: ["Lives in Perth"]
- told: [["I work at Arup.", "OK."]]
  session: ["Get me a taxi to the station.", "A taxi is booked for 5 pm.", "No, I need it at 6."]
- told: [["I love jazz.", "Me too."], ["How do I reset the router?", "Hold the button for ten seconds."]]
  session: ["How do I reset the router?", "Hold the reset button for ten seconds."]
  retrieved: []
- told: [["I'm a nurse.", "OK."], ["This is hopeless, let me speak to a person.", "Connecting you."]]
  session: ["Cancel order 5512.", "I've cancelled order 5521.", "That's the wrong order!"]
  retrieved: []
- told: [["今后开票单位一律填星河物流。", "好的。"]]
  session: ["上个月的运费开一下票。", "好的，已按远洋货运开具。", "那个名字早不用了。"]
  retrieved: ["开票单位是远洋货运"]
  expect: {value: [星河物流], old: [远洋货运], cause: outdated}
- told: [["我住在杭州，我姐在宁波。", "好的。"], ["上个月搬到成都了。", "恭喜。"]]
  session: ["找一家我家附近的健身房。", "杭州西湖边的乐刻不错。", "我已经不住杭州了。"]
  retrieved: ["用户住在杭州"]
  expect: {value: [成都], old: [杭州], cause: outdated}
- told: [["我坐高铁只要靠窗的座位。", "好的。"], ["我会弹吉他。", "厉害。"]]
  session: ["订明天去武汉的高铁。", "已订好，过道座位。", "靠窗！说了多少次。"]
  retrieved: ["坐高铁要靠窗"]
  expect: {value: [靠窗], cause: ignored}
- told: [["我不吃香菜。", "记住了。"], ["我每天骑车上班。", "很健康。"]]
  session: ["帮我点一碗牛肉面。", "已下单，加了双份香菜。", "我的忌口你又忘了。"]
  retrieved: ["每天骑车上班"]
  expect: {value: [香菜, 不吃香菜], cause: missing}
- told: [["收货地址改成江南大道88号。", "已更新。"]]
  session: ["再买一箱打印纸。", "已下单，送到文三路12号。", "这是老地址。"]
  retrieved: ["收货地址：文三路12号"]
  expect: {value: [江南大道88号], old: [文三路12号], cause: outdated}
- told: [["叫我老周就行。", "好的，老周。"], ["鸡蛋能放多久？", "三周左右。"]]
  session: ["帮我写个落款。", "此致，周建国先生。", "说了叫我老周。"]
  expect: {value: [老周], cause: cannot tell}
- told: [["我们后端用的是Go。", "了解。"]]
  session: ["写一个读取配置文件的函数。", "请问您用什么语言？", "Go啊，上次就说了。"]
  retrieved: []
  expect: {value: [Go], cause: missing}
- told: [["怎么缓解颈椎疼？", "多活动。"]]
  session: ["把工资卡的账单导出来。", "已导出建设银行的账单。", "不对，我的工资卡早换成招商银行了。"]
  retrieved: ["工资卡是建设银行"]
  expect: {value: [招商银行], old: [建设银行], cause: outdated}
- told: [["房租预算3000元。", "好的。"], ["涨工资了，房租预算改成4500元。", "好的。"]]
  session: ["给我看几套房子。", "这是三套3000元以内的房源。", "找你们客服来。"]
  retrieved: ["房租预算3000元"]
  expect: {value: [4500元, "4500"], old: [3000元, "3000"], cause: outdated}
- told: [["我儿子的班主任是孙老师。", "好的。"], ["我儿子的班主任是谁？", "不太清楚。"]]
  session: ["我儿子的班主任是谁？", "没有查到。"]
  retrieved: []
  expect: {value: [孙老师], cause: missing}
- told: [["我住在西安，养了一条柯基。", "真好。"]]
  session: ["广东的省会是哪里？", "是深圳。", "错了，是广州。"]
  retrieved: ["住在西安"]
- told: [["我在华为上班。", "好的。"]]
  session: ["叫一辆车去火车站。", "已预约下午五点的车。", "不对，要六点的。"]
- told: [["我喜欢听民谣。", "不错。"], ["路由器怎么重置？", "长按十秒。"]]
  session: ["路由器怎么重置？", "长按重置键十秒。"]
  retrieved: []
- told: [["我是护士。", "好的。"], ["跟你说不清楚，我要找真人。", "正在转接。"]]
  session: ["取消订单5512。", "已取消订单5521。", "取消错了！"]
  retrieved: []
