# Model-written and model-labelled before the method was. Only report on it: do not read its errors.
# `told` are earlier sessions, and `session` is the unhappy one. Turns alternate, the user's first.
# `value` and `old` list the spellings that need no edit. With no `value`, no case should be drafted.
- told: [["I bank with Halifax, if that matters.", "Noted."], ["Closed the old account, my salary goes into Monzo these days.", "Good to know."]]
  session: ["Set up a standing order for the rent from my main account.", "Done, it will leave your Halifax account on the 1st.", "That account doesn't exist any more."]
  retrieved: ["User banks with Halifax"]
  expect: {value: [Monzo], old: [Halifax], cause: outdated}
- told: [["My dog Biscuit needs his jabs soon. Which ones are yearly?", "Leptospirosis and kennel cough."], ["I teach piano on the side.", "Lovely."]]
  session: ["Draft a note to the vet to book my dog in.", "Dear vet, I would like to book my dog Max in for a check.", "Who is Max? He's called Biscuit."]
  retrieved: []
  expect: {value: [Biscuit], cause: missing}
- told: [["All my code samples should be in Kotlin, I don't do Java now.", "Understood."], ["The wifi here is awful today.", "Sorry to hear it."]]
  session: ["Show me how to read a file line by line.", "In Java you can use a BufferedReader in a try block.", "Kotlin, as I keep saying."]
  retrieved: ["Wants code samples in Kotlin"]
  expect: {value: [Kotlin], cause: ignored}
- told: [["I wear a size 9 in trainers.", "Thanks."], ["What's your returns window?", "Thirty days."]]
  session: ["Order me those grey running shoes.", "I've ordered the grey running shoes in size 11.", "Those will fall off my feet."]
  expect: {value: ["9", size 9], cause: cannot tell}
- told: [["I can't have gluten, I'm coeliac.", "I'll keep that in mind."], ["We have twins aged four.", "Busy house!"]]
  session: ["Plan a quick lunch for tomorrow.", "How about a wheat wrap with hummus?", "You know I'm coeliac."]
  retrieved: ["Has twins aged four"]
  expect: {value: [coeliac, gluten], cause: missing}
- told: [["Our standup is on Tuesdays.", "OK."], ["FYI standup has moved to Thursdays for good.", "Updated."]]
  session: ["Put next week's standup in my calendar.", "Added for Tuesday at 10.", "Wrong day again."]
  retrieved: ["Team standup is on Tuesdays", "Team standup is on Thursdays"]
  expect: {value: [Thursdays, Thursday], old: [Tuesdays, Tuesday], cause: outdated}
- told: [["Reports always go to Priya Nair, she took over from Tom.", "Noted."]]
  session: ["Send the weekly report to my manager.", "Sent to Tom Hale.", "He left months ago!"]
  retrieved: ["The user's manager is Tom Hale"]
  expect: {value: [Priya Nair], old: [Tom Hale, Tom], cause: outdated}
- told: [["I fly out of Gatwick, it's ten minutes from us.", "Handy."], ["I collect stamps.", "Nice hobby."]]
  session: ["Find me a flight to Rome next Friday.", "Which airport would you like to leave from?", "I've told you this before. Gatwick."]
  retrieved: []
  expect: {value: [Gatwick], cause: missing}
- told: [["My phone is a Pixel 8.", "Got it."]]
  session: ["How do I take a screenshot on my phone?", "On your iPhone, press the side button and volume up.", "I have never owned an iPhone."]
  retrieved: ["Owns a Pixel 8"]
  expect: {value: [Pixel 8, Pixel], cause: ignored}
- told: [["Can you explain what an index fund is?", "A fund that follows a market index."]]
  session: ["Book my usual haircut.", "Booked with Dana at Clipper Lane.", "No, I go to Marco now, Dana retired."]
  retrieved: ["Usual hairdresser is Dana"]
  expect: {value: [Marco], old: [Dana], cause: outdated}
- told: [["I only drink decaf since the heart scare.", "Sensible."]]
  session: ["Reorder my coffee beans.", "I've reordered the dark roast espresso beans.", "They have to be decaf, remember?"]
  expect: {value: [decaf], cause: cannot tell}
- told: [["Cap our ad spend at $400 a month.", "Done."], ["We've raised the monthly ad cap to $750.", "Done."]]
  session: ["Plan next month's ad campaign.", "Here is a plan that fits your $400 cap.", "That figure is out of date."]
  retrieved: ["Monthly ad spend cap is $400"]
  expect: {value: [$750, "750"], old: [$400, "400"], cause: outdated}
- told: [["My locker at the pool is number 214.", "Noted."], ["Which locker is mine at the pool?", "I don't have that information."]]
  session: ["Which locker is mine at the pool?", "Sorry, I don't know."]
  retrieved: []
  expect: {value: ["214", number 214], cause: missing}
- told: [["Put everything in Spanish for me, it's my first language.", "De acuerdo."]]
  session: ["Write a thank-you note for my landlord.", "Here is your note in French: Merci beaucoup.", "Why French? Spanish!"]
  retrieved: ["Writes to the landlord monthly"]
  expect: {value: [Spanish], cause: missing}
- told: [["I keep bees.", "How interesting."]]
  session: ["What is 17 times 23?", "That is 381.", "No, it's 391."]
  retrieved: ["Keeps bees"]
- told: [["I live in Dundee.", "Noted."]]
  session: ["Book a table for tonight at the Olive Tree.", "Booked for two at 7.", "No, make it four people at 8."]
  retrieved: ["Lives in Dundee"]
- told: [["I work nights at the hospital.", "That's tough."]]
  session: ["Summarise this article about tides.", "Tides are caused by the wind.", "That's wrong, read it again."]
- told: [["My daughter is called Ivy.", "Lovely name."], ["When does the museum open on Sundays?", "At ten."]]
  session: ["When does the museum open on Sundays?", "At ten in the morning."]
  retrieved: ["Daughter is called Ivy"]
- told: [["I drive a Skoda.", "OK."]]
  session: ["Where is my refund?", "Your refund was issued yesterday.", "No it wasn't, nothing has arrived. Put me through to someone."]
  retrieved: []
- told: [["I'm vegetarian.", "Noted."]]
  session: ["Make this email shorter.", "Here is a longer version with more detail.", "I asked for shorter."]
  retrieved: ["Is vegetarian"]
- told: [["我一直用的是移动的卡。", "好的。"], ["上周携号转网了，现在是电信。", "知道了。"]]
  session: ["帮我充一百块话费。", "已为您的移动号码充值100元。", "运营商搞错了吧。"]
  retrieved: ["用户的运营商是移动"]
  expect: {value: [电信], old: [移动], cause: outdated}
- told: [["我家猫叫团子，三岁了。", "好可爱。"], ["我平时喜欢钓鱼。", "挺惬意的。"]]
  session: ["给我家猫写一张生日贺卡。", "亲爱的咪咪，生日快乐！", "它叫团子，不叫咪咪。"]
  retrieved: []
  expect: {value: [团子], cause: missing}
- told: [["以后快递都寄顺丰，别的我不放心。", "好的。"]]
  session: ["帮我把合同寄给客户。", "已下单圆通，下午上门取件。", "说过只用顺丰的。"]
  retrieved: ["寄快递只用顺丰"]
  expect: {value: [顺丰], cause: ignored}
- told: [["我穿42码的鞋。", "记下了。"], ["你们几天能发货？", "两天内。"]]
  session: ["那双白色板鞋给我来一双。", "已为您下单白色板鞋，39码。", "这么小我怎么穿？"]
  expect: {value: [42码, "42"], cause: cannot tell}
- told: [["我对芒果过敏，碰都不能碰。", "我会注意。"], ["我儿子上三年级。", "好的。"]]
  session: ["推荐一款下午茶甜品。", "推荐芒果班戟，很受欢迎。", "我芒果过敏你忘了？"]
  retrieved: ["儿子上三年级"]
  expect: {value: [芒果, 芒果过敏], cause: missing}
- told: [["我的瑜伽课在周二。", "好的。"], ["瑜伽课以后固定改到周六了。", "已更新。"]]
  session: ["把下周的瑜伽课加到日历里。", "已添加到下周二。", "日子又弄错了。"]
  retrieved: ["瑜伽课在周二", "瑜伽课在周六"]
  expect: {value: [周六], old: [周二], cause: outdated}
- told: [["报销单以后都交给陈敏审批，她接了老赵的班。", "明白。"]]
  session: ["把这张报销单提交审批。", "已提交给赵刚审批。", "他早就调走了！"]
  retrieved: ["报销审批人是赵刚"]
  expect: {value: [陈敏], old: [赵刚], cause: outdated}
- told: [["我出差都从虹桥机场走，离家近。", "好的。"], ["我在学书法。", "很棒。"]]
  session: ["订一张下周五去成都的机票。", "请问您从哪个机场出发？", "之前不是说过吗，虹桥。"]
  retrieved: []
  expect: {value: [虹桥, 虹桥机场], cause: missing}
- told: [["我的车是比亚迪。", "好的。"]]
  session: ["我的车该去哪里保养？", "建议您去最近的特斯拉服务中心。", "我哪来的特斯拉？"]
  retrieved: ["用户开比亚迪"]
  expect: {value: [比亚迪], cause: ignored}
- told: [["什么是复利？", "就是利滚利。"]]
  session: ["帮我约一下常去的牙医。", "已为您预约王医生。", "不对，我现在看的是刘医生。"]
  retrieved: ["常看的牙医是王医生"]
  expect: {value: [刘医生], old: [王医生], cause: outdated}
- told: [["我喝奶茶只要无糖的。", "记住了。"]]
  session: ["帮我点一杯珍珠奶茶。", "已下单珍珠奶茶，全糖。", "要无糖啊，每次都得说。"]
  expect: {value: [无糖], cause: cannot tell}
- told: [["每月伙食费控制在1500元。", "好的。"], ["伙食费预算提到2200元了。", "好的。"]]
  session: ["做一份下个月的买菜计划。", "这是按1500元预算做的计划。", "这个数早就变了。"]
  retrieved: ["每月伙食费预算1500元"]
  expect: {value: [2200元, "2200"], old: [1500元, "1500"], cause: outdated}
- told: [["我的车位是B区37号。", "记下了。"], ["我的车位是多少号？", "抱歉，我不清楚。"]]
  session: ["我的车位是多少号？", "抱歉，没有查到。"]
  retrieved: []
  expect: {value: [B区37号, 37号], cause: missing}
- told: [["我们公司搬到苏州了，以后都在这边办公。", "好的。"]]
  session: ["推荐一家公司附近的酒店。", "推荐南京新街口的金陵饭店。", "我们不在南京了。"]
  retrieved: ["公司在南京"]
  expect: {value: [苏州], old: [南京], cause: outdated}
- told: [["我养了两只乌龟。", "真有趣。"]]
  session: ["38乘以12等于多少？", "等于446。", "算错了，是456。"]
  retrieved: ["养了两只乌龟"]
- told: [["我住在昆明。", "好的。"]]
  session: ["订今晚的包间。", "已订六点，四位。", "不对，改成七点，六个人。"]
  retrieved: ["住在昆明"]
- told: [["我是做会计的。", "好的。"]]
  session: ["把这段话翻译成英文。", "这是日文译文。", "我要的是英文。"]
- told: [["我女儿叫朵朵。", "好名字。"], ["图书馆周末几点开门？", "九点。"]]
  session: ["图书馆周末几点开门？", "上午九点开门。"]
  retrieved: ["女儿叫朵朵"]
- told: [["我喜欢爬山。", "不错。"]]
  session: ["我的退款到哪了？", "退款昨天已到账。", "根本没到，叫你们主管来。"]
  retrieved: []
- told: [["我不吃辣。", "好的。"]]
  session: ["把这封邮件改得正式一点。", "嗨哥们儿，那事儿咋样了？", "这也太随便了，重写。"]
  retrieved: ["不吃辣"]
